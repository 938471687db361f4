package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives each of a chart's files its role, and builds the subcharts from those under charts/. */
final class ChartLayout {
    private static final String VALUES = "values.yaml";
    private static final String SUBCHARTS = "charts/";

    private final String prefix;
    private final LoadBudget budget;
    private final List<ChartFile> templates = new ArrayList<>();
    private final List<ChartFile> others = new ArrayList<>();
    private final Map<String, List<ChartFile>> subchartFiles = new TreeMap<>();
    private Map<String, Object> values = Map.of();
    private @Nullable ChartFile schema;
    private @Nullable ChartLock lock;

    private ChartLayout(String prefix, LoadBudget budget) {
        this.prefix = prefix;
        this.budget = budget;
    }

    static Chart unpack(String location, InputStream packed, LoadBudget budget) {
        return assemble(location + ": ", ChartArchive.read(location, packed, budget), budget);
    }

    /** @param prefix what precedes a file's name in messages */
    static Chart assemble(String prefix, List<ChartFile> files, LoadBudget budget) {
        CancelledException.throwIfInterrupted();
        budget.admitChart(prefix);
        ChartFile chartYaml = last(files, ChartMetadata.FILE_NAME);
        if (chartYaml == null) {
            throw new BerthException(prefix + ChartMetadata.FILE_NAME + " is missing, so this is not a chart");
        }
        ChartMetadata metadata =
                MetadataFile.read(prefix, chartYaml, last(files, ChartMetadata.REQUIREMENTS_FILE_NAME));
        if (budget.isInOutermostChart()) {
            MetadataFile.checkApiVersion(prefix, chartYaml, metadata);
        }
        ChartLayout layout = new ChartLayout(prefix, budget);
        for (ChartFile file : files) {
            layout.place(file, metadata);
        }
        Chart.Contents contents = new Chart.Contents(
                List.copyOf(layout.templates),
                List.copyOf(layout.others),
                last(files, VALUES),
                layout.schema,
                layout.lock,
                chartYaml.modified());
        Chart chart = new Chart(metadata, contents, layout.values, layout.subcharts());
        budget.leaveChart();
        return chart;
    }

    private static @Nullable ChartFile last(List<ChartFile> files, String name) {
        ChartFile found = null;
        for (ChartFile file : files) {
            if (file.name().equals(name)) {
                found = file;
            }
        }
        return found;
    }

    private void place(ChartFile file, ChartMetadata metadata) {
        String name = file.name();
        switch (name) {
            case ChartMetadata.FILE_NAME, ChartMetadata.REQUIREMENTS_FILE_NAME -> {}
            case "Chart.lock", "requirements.lock" -> lock = MetadataFile.readLock(prefix, file);
            case VALUES -> values = Yaml.readValues(Utf8.decode(file.sharedData(), prefix + name), prefix + name);
            case "values.schema.json" -> schema = file;
            default -> placeByFolder(file);
        }
        if ((name.equals(ChartMetadata.REQUIREMENTS_FILE_NAME) || name.equals("requirements.lock"))
                && metadata.text("apiVersion").equals("v1")) {
            others.add(file);
        }
    }

    private void placeByFolder(ChartFile file) {
        String name = file.name();
        if (name.startsWith("templates/")) {
            templates.add(file);
        } else if (name.startsWith(SUBCHARTS) && !name.endsWith(".prov")) {
            int slash = name.indexOf('/', SUBCHARTS.length());
            String entry = name.substring(SUBCHARTS.length(), slash < 0 ? name.length() : slash);
            List<ChartFile> group = subchartFiles.getOrDefault(entry, new ArrayList<>());
            group.add(file.renamed(slash < 0 ? "" : name.substring(slash + 1)));
            subchartFiles.put(entry, group);
        } else {
            others.add(file);
        }
    }

    private List<Chart> subcharts() {
        List<Chart> subcharts = new ArrayList<>();
        for (Map.Entry<String, List<ChartFile>> group : subchartFiles.entrySet()) {
            String entry = group.getKey();
            if (entry.startsWith("_") || entry.startsWith(".")) {
                continue;
            }
            String location = prefix + SUBCHARTS + entry;
            ChartFile first = group.getValue().get(0);
            if (!first.name().isEmpty()) {
                subcharts.add(assemble(location + "/", group.getValue(), budget));
            } else if (entry.endsWith(".tgz")) {
                subcharts.add(unpack(location, new ByteArrayInputStream(first.sharedData()), budget));
            } else {
                throw new BerthException(location + " is neither a chart's folder nor a .tgz; move it, list it in"
                        + " .helmignore or start its name with _");
            }
        }
        return subcharts;
    }
}
