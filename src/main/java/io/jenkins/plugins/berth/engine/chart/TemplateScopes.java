package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.format.Utf8;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every template of a chart and its subcharts, with the data that it starts from. */
final class TemplateScopes {
    /** @param data shared by the templates of one chart, so that what one sets there the next one sees */
    record Entry(String path, ChartFile file, String basePath, Map<String, Object> data, int depth)
            implements Comparable<Entry> {
        boolean isPartial() {
            return isPartial(path);
        }

        private static boolean isPartial(String path) {
            return path.startsWith("_", path.lastIndexOf('/') + 1);
        }

        /** Deepest first and then against the alphabet, so that a parent's definitions come last, and win. */
        @Override
        public int compareTo(Entry other) {
            return depth != other.depth ? Integer.compare(other.depth, depth) : Utf8.compare(other.path, path);
        }
    }

    private final Map<String, Entry> entries = new HashMap<>();
    private final Map<String, Object> release = new HashMap<>();
    private final CapabilitiesObject capabilities;

    private TemplateScopes(RenderRequest request) {
        capabilities = new CapabilitiesObject(request.capabilities);
        release.put("Name", request.releaseName);
        release.put("Namespace", request.namespace);
        release.put("Revision", request.revision);
        release.put("IsInstall", !request.upgrade);
        release.put("IsUpgrade", request.upgrade);
        release.put("Service", "Helm");
    }

    /** In the order in which Helm parses and runs them. */
    static List<Entry> of(Chart chart, Map<String, Object> values, RenderRequest request) {
        TemplateScopes scopes = new TemplateScopes(request);
        scopes.add(chart, chart.name(), values);
        List<Entry> ordered = new ArrayList<>(scopes.entries.values());
        ordered.sort(null);
        return ordered;
    }

    private Map<String, Object> add(Chart chart, String path, Map<String, Object> values) {
        Map<String, Object> subcharts = new HashMap<>();
        for (Chart subchart : chart.subcharts()) {
            Map<String, Object> own = Tables.asTable(Tables.at(values, subchart.name()));
            String subchartPath = path + "/charts/" + subchart.name();
            subcharts.put(subchart.name(), add(subchart, subchartPath, own == null ? new LinkedHashMap<>() : own));
        }
        Map<String, Object> data = new HashMap<>();
        data.put("Chart", ChartObject.of(chart.metadata(), !path.contains("/")));
        data.put("Files", FilesObject.of(chart.files()));
        data.put("Release", release);
        data.put("Capabilities", capabilities);
        data.put("Values", new ValuesObject(values));
        data.put("Subcharts", subcharts);
        for (ChartFile file : chart.templates()) {
            if (!chart.metadata().isLibrary() || Entry.isPartial(file.name())) {
                String name = path + "/" + file.name();
                int depth = name.length() - name.replace("/", "").length();
                entries.put(name, new Entry(name, file, path + "/templates", data, depth));
            }
        }
        return data;
    }
}
