package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Carries out {@code import-values}, from the innermost charts outwards. A chart with dependencies ends up with defaults
 * that hold its subcharts' too, which is also what Helm stores with a release.
 */
final class ValueImports {
    private static final String TOP = ".";

    private final Events events;
    private final Coalescing merging = new Coalescing(Coalescing.Nulls.KEEP, Events.NONE);

    ValueImports(Events events) {
        this.events = events;
    }

    Chart applyTo(Chart selected) {
        List<Chart> subcharts = new ArrayList<>();
        for (Chart subchart : selected.subcharts()) {
            subcharts.add(applyTo(subchart));
        }
        Chart chart = selected.withSubcharts(subcharts);
        if (!chart.metadata().listsDependencies()) {
            return chart;
        }
        Map<String, Object> defaults = merging.valuesOf(chart, Map.of());
        Map<String, Object> imported = new LinkedHashMap<>();
        List<Dependency> dependencies = new ArrayList<>();
        for (Dependency dependency : chart.metadata().dependencies()) {
            List<Object> spelledOut = new ArrayList<>();
            for (Object entry : dependency.importValues()) {
                Map<?, ?> paths =
                        entry instanceof Map<?, ?> map ? map : Map.of("child", "exports." + entry, "parent", TOP);
                spelledOut.add(paths);
                String from = dependency.name() + "." + paths.get("child");
                Map<String, Object> table = Tables.asTable(Tables.at(defaults, from));
                if (table == null) {
                    events.warning(chart.name() + " imports nothing from " + from + ", because no map is there");
                } else {
                    merging.fill(imported, nestedAt(String.valueOf(paths.get("parent")), table));
                }
            }
            dependencies.add(dependency.inUse(spelledOut));
        }
        Map<String, Object> result = imported.isEmpty() ? defaults : Tree.copy(defaults);
        merging.fill(result, imported);
        return chart.withMetadata(chart.metadata().keeping(dependencies)).withValues(result);
    }

    private static Map<String, Object> nestedAt(String path, Map<String, Object> table) {
        // Later imports to the same place add to the subchart's own table too, unless that is empty.
        Map<String, Object> nested = table.isEmpty() ? new LinkedHashMap<>() : table;
        String[] keys = path.equals(TOP) ? new String[0] : path.split("\\.", -1);
        for (int i = keys.length - 1; i >= 0; i--) {
            nested = new LinkedHashMap<>(Map.of(keys[i], nested));
        }
        return nested;
    }
}
