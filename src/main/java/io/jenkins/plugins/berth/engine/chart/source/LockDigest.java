package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.chart.ChartLock;
import io.jenkins.plugins.berth.engine.chart.Dependency;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The digest by which Helm tells whether a lock file still belongs to the dependencies in Chart.yaml. */
final class LockDigest {
    private LockDigest() {}

    static String of(List<Dependency> declared, List<Dependency> locked) {
        return digest(List.of(asGoWritesThem(declared), asGoWritesThem(locked)));
    }

    static String ofHelm2(List<Dependency> declared) {
        return digest(Map.of("dependencies", asGoWritesThem(declared)));
    }

    /** The fields keep the order of Helm's structure, but the keys of a map within them are sorted. */
    private static List<Object> asGoWritesThem(List<Dependency> dependencies) {
        List<Object> entries = new ArrayList<>();
        for (Tree entry : Tree.of(new ChartLock("", "", dependencies).toMap(), "dependencies")
                .items()) {
            Map<String, Object> fields = new LinkedHashMap<>(entry.map());
            fields.computeIfPresent("import-values", (key, imports) -> Tree.of(imports).list().stream()
                    .map(each ->
                            each instanceof Map ? new TreeMap<>(Tree.of(each).map()) : each)
                    .toList());
            entries.add(fields);
        }
        return entries;
    }

    private static String digest(Object data) {
        return Sha256.of(Json.write(data, Json.Option.INSERTION_ORDER).getBytes(UTF_8));
    }
}
