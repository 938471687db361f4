package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFile;
import io.jenkins.plugins.berth.engine.chart.ChartLock;
import io.jenkins.plugins.berth.engine.chart.Hook;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A chart and its hooks in the form that Helm's record has them. As in Helm, subcharts are left out. */
public final class ChartRecord {
    private static final String NO_TIME = "0001-01-01T00:00:00Z";

    private ChartRecord() {}

    public static Map<String, Object> of(Chart chart) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("metadata", chart.metadata().toMap());
        json.put("lock", chart.lock().map(ChartLock::toMap).orElse(null));
        json.put("templates", files(chart.templates()));
        json.put("values", chart.values());
        json.put("schema", chart.schema().map(ChartRecord::data).orElse(null));
        json.put(
                "schemamodtime",
                chart.schema().map(file -> Timestamps.write(file.modified())).orElse(NO_TIME));
        json.put("files", files(chart.files()));
        json.put("modtime", Timestamps.write(chart.modified()));
        return json;
    }

    public static Map<String, Object> of(Hook hook) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", hook.manifest().name());
        json.put("kind", hook.manifest().kind());
        json.put("path", hook.manifest().source());
        json.put("manifest", hook.manifest().text());
        json.put("events", hook.events());
        json.put("last_run", Map.of("phase", ""));
        if (hook.weight() != 0) {
            json.put("weight", (long) hook.weight());
        }
        putUnlessEmpty(json, "delete_policies", hook.deletePolicies());
        putUnlessEmpty(json, "output_log_policies", hook.logPolicies());
        return json;
    }

    /** Go's {@code omitempty}. */
    public static void putUnlessEmpty(Map<String, Object> json, String key, Object value) {
        if (!value.equals("") && !value.equals(List.of()) && !value.equals(Map.of())) {
            json.put(key, value);
        }
    }

    private static @Nullable List<Map<String, Object>> files(List<ChartFile> files) {
        return files.isEmpty() ? null : files.stream().map(ChartRecord::file).toList();
    }

    private static Map<String, Object> file(ChartFile file) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", file.name());
        json.put("data", data(file));
        json.put("modtime", Timestamps.write(file.modified()));
        return json;
    }

    private static String data(ChartFile file) {
        return Base64.getEncoder().encodeToString(file.data());
    }
}
