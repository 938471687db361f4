package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.values.ValueOrigins;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Warns of each {@code null} that was meant to remove a key, and that by Helm's rules does not. */
final class NullWarnings {
    private static final int MOST_SHOWN = 20;

    private final Map<String, Object> result;
    private final Events events;
    private int count;

    private NullWarnings(Map<String, Object> result, Events events) {
        this.result = result;
        this.events = events;
    }

    /**
     * @param selected the chart with its enabled subcharts, each with only its own defaults
     * @param result the values that its templates see
     */
    static void report(RenderRequest request, Chart selected, Map<String, Object> result, Events events) {
        NullWarnings warnings = new NullWarnings(result, events);
        Set<String> switchedOff = new HashSet<>();
        for (Dependency dependency : request.chart.metadata().dependencies()) {
            switchedOff.add(dependency.localName());
        }
        for (Chart subchart : selected.subcharts()) {
            switchedOff.remove(subchart.name());
        }
        for (List<String> path : nullsIn(request.values, List.of())) {
            if (!switchedOff.contains(path.get(0))) {
                warnings.checkGiven(path, selected, request.origins);
            }
        }
        warnings.checkDefaults(selected, selected.name(), List.of(), request.values);
        if (warnings.count > MOST_SHOWN) {
            events.warning((warnings.count - MOST_SHOWN) + " more nulls do not remove their keys");
        }
    }

    /** The keys that lead to each null. One inside a list replaces nothing, so it is data. */
    static List<List<String>> nullsIn(Map<String, Object> table, List<String> above) {
        List<List<String>> paths = new ArrayList<>();
        for (Map.Entry<String, Object> entry : table.entrySet()) {
            Map<String, Object> inner = Tables.asTable(entry.getValue());
            if (inner != null) {
                paths.addAll(nullsIn(inner, joined(above, List.of(entry.getKey()))));
            } else if (entry.getValue() == null) {
                paths.add(joined(above, List.of(entry.getKey())));
            }
        }
        return paths;
    }

    static boolean has(Map<String, Object> values, List<String> path) {
        return at(values, path.subList(0, path.size() - 1)).map().containsKey(path.get(path.size() - 1));
    }

    private void checkGiven(List<String> path, Chart chart, ValueOrigins origins) {
        List<String> kept = keptAt(List.of(), path, chart);
        if (!kept.isEmpty() && ++count <= MOST_SHOWN) {
            warn(origins.origin(path).map(place -> place + ": ").orElse(""), kept, "");
        }
    }

    /** A chart's null on a key of its own only declares the key. One that is aimed at a subchart is meant to remove. */
    private void checkDefaults(Chart chart, String chartPath, List<String> prefix, Map<String, Object> overrides) {
        for (Chart subchart : chart.subcharts()) {
            List<String> key = List.of(subchart.name());
            Map<String, Object> aimed = at(chart.sharedValues(), key).map();
            for (List<String> path : nullsIn(aimed, key)) {
                List<String> kept = has(overrides, path) ? List.of() : keptAt(prefix, path, chart);
                if (!kept.isEmpty() && ++count <= MOST_SHOWN) {
                    warn(placeOf(path, chart, chartPath), kept, "; set it to null in the release's values instead");
                }
            }
            Map<String, Object> above = Tree.copy(aimed);
            Tree.mergeInto(above, at(overrides, key).map());
            checkDefaults(subchart, chartPath + "/charts/" + subchart.name(), joined(prefix, key), above);
        }
    }

    /** Where the key is still found, or nothing. A global has a copy in each subchart. */
    private List<String> keptAt(List<String> prefix, List<String> path, Chart chart) {
        List<String> whole = joined(prefix, path);
        List<String> kept = has(result, whole) ? whole : List.of();
        if (path.get(0).equals("global") && path.size() > 1) {
            for (Chart subchart : chart.subcharts()) {
                List<String> below = keptAt(joined(prefix, List.of(subchart.name())), path, subchart);
                if (!below.isEmpty() && at(result, below).exists()) {
                    return below;
                }
            }
        }
        return kept;
    }

    private void warn(String place, List<String> kept, String remedy) {
        events.warning(place + "null does not remove " + String.join(".", kept) + ", as in Helm: "
                + (at(result, kept).exists() ? "it keeps its default" + remedy : "the key stays, with the value null"));
    }

    private static String placeOf(List<String> path, Chart chart, String chartPath) {
        return chart.valuesFile()
                .flatMap(file -> ValueOrigins.ofFile(chartPath + "/" + file.name(), file.text())
                        .origin(path))
                .map(place -> place + ": ")
                .orElse("");
    }

    private static Tree at(Map<String, Object> values, List<String> path) {
        return Tree.of(values, path.toArray(new String[0]));
    }

    private static List<String> joined(List<String> first, List<String> second) {
        List<String> path = new ArrayList<>(first);
        path.addAll(second);
        return path;
    }
}
