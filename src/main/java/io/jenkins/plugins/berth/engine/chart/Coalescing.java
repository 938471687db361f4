package io.jenkins.plugins.berth.engine.chart;

import static io.jenkins.plugins.berth.engine.chart.Tables.asTable;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Lays values over defaults by the rules of Helm 4.2.0. Those rules are visible in their side effects: tables nested in
 * {@code global} are shared between a chart and its subcharts, so the private steps here work in place and copy only
 * where Helm does.
 */
public final class Coalescing {
    private static final String GLOBAL = "global";

    /** What an explicit {@code null} does to the default beneath it. */
    enum Nulls {
        /** The key goes away. */
        REMOVE,
        /** The null stays, for a later pass to act on. */
        KEEP
    }

    private final Nulls nulls;
    private final Events events;

    Coalescing(Nulls nulls, Events events) {
        this.nulls = nulls;
        this.events = events;
    }

    /** A stored release's computed values, from its own values and those of its stored chart. */
    public static Map<String, Object> withDefaults(Map<String, Object> values, Map<String, Object> chartValues) {
        Map<String, Object> result = Tree.copy(values);
        new Coalescing(Nulls.REMOVE, Events.NONE).addDefaults(result, chartValues, List.of(), "");
        return result;
    }

    /** New values over those of an earlier revision, as --reuse-values combines them. */
    public static Map<String, Object> overEarlier(Map<String, Object> values, Map<String, Object> earlier) {
        Map<String, Object> result = Tree.copy(values);
        new Coalescing(Nulls.REMOVE, Events.NONE).fill(result, Tree.copy(earlier));
        return result;
    }

    /** What the chart's templates see, with a table for each subchart. The arguments stay as they are. */
    Map<String, Object> valuesOf(Chart chart, Map<String, Object> given) {
        Map<String, Object> values = Tree.copy(given);
        complete(chart, values, "");
        return values;
    }

    private void complete(Chart chart, Map<String, Object> values, String path) {
        List<String> subchartNames = new ArrayList<>();
        for (Chart subchart : chart.subcharts()) {
            subchartNames.add(subchart.name());
        }
        addDefaults(values, chart.sharedValues(), subchartNames, path);
        for (Chart subchart : chart.subcharts()) {
            String name = subchart.name();
            Map<String, Object> own = values.containsKey(name) ? asTable(values.get(name)) : new LinkedHashMap<>();
            if (own == null) {
                throw new BerthException("the value " + path + name + " must be a map, because it holds the values of"
                        + " the subchart " + name);
            }
            values.put(name, own);
            inheritGlobals(own, values, path + name + ".");
            complete(subchart, own, path + name + ".");
        }
    }

    private void addDefaults(
            Map<String, Object> values, Map<String, Object> chartValues, List<String> subchartNames, String path) {
        for (Map.Entry<String, Object> entry : Tree.copy(chartValues).entrySet()) {
            String key = entry.getKey();
            Object given = values.get(key);
            Map<String, Object> givenTable = asTable(given);
            Map<String, Object> defaultTable = asTable(entry.getValue());
            if (!values.containsKey(key)) {
                if (nulls == Nulls.KEEP || entry.getValue() != null) {
                    values.put(key, defaultTable == null ? entry.getValue() : prepared(defaultTable, nulls));
                }
            } else if (given == null && nulls == Nulls.REMOVE) {
                values.remove(key);
            } else if (givenTable != null && defaultTable != null) {
                // A null aimed at a subchart must survive until that subchart's own defaults are met.
                Nulls here = subchartNames.contains(key) ? Nulls.KEEP : nulls;
                fill(givenTable, prepared(defaultTable, here), here, path + key + ".");
            } else if (givenTable != null && entry.getValue() != null) {
                warnOfShape(path + key, "a map", "not");
            }
        }
    }

    /** Drops the nulls among a chart's own defaults, in the pass where nulls remove. */
    private static Map<String, Object> prepared(Map<String, Object> defaults, Nulls nulls) {
        if (nulls == Nulls.REMOVE) {
            defaults.values().removeIf(Objects::isNull);
            for (Object value : defaults.values()) {
                Map<String, Object> table = asTable(value);
                if (table != null) {
                    prepared(table, nulls);
                }
            }
        }
        return defaults;
    }

    private void inheritGlobals(Map<String, Object> child, Map<String, Object> parent, String path) {
        Map<String, Object> own = asTable(child.getOrDefault(GLOBAL, new LinkedHashMap<>()));
        Map<String, Object> inherited = asTable(parent.getOrDefault(GLOBAL, Map.of()));
        if (own == null || inherited == null) {
            events.warning("no global values reach " + path + GLOBAL + ", because it or its parent's is not a map");
            return;
        }
        for (Map.Entry<String, Object> entry : inherited.entrySet()) {
            String key = entry.getKey();
            Map<String, Object> inheritedTable = asTable(entry.getValue());
            Map<String, Object> ownTable = asTable(own.get(key));
            if (inheritedTable == null && ownTable == null) {
                own.put(key, entry.getValue());
            } else if (inheritedTable != null && (ownTable != null || !own.containsKey(key))) {
                Map<String, Object> combined = new LinkedHashMap<>(inheritedTable);
                if (ownTable != null) {
                    fill(combined, ownTable, Nulls.KEEP, path + GLOBAL + "." + key + ".");
                }
                own.put(key, combined);
            } else {
                events.warning(path + GLOBAL + "." + key + " keeps its own value, because only one of it and its"
                        + " parent's is a map");
            }
        }
        child.put(GLOBAL, own);
    }

    /** Adds to the winner what only the fallback has. Both may change, and they share tables afterwards. */
    void fill(Map<String, Object> winner, Map<String, Object> fallback) {
        fill(winner, fallback, nulls, "");
    }

    private void fill(Map<String, Object> winner, Map<String, Object> fallback, Nulls mode, String path) {
        List<String> cleared = new ArrayList<>();
        for (Map.Entry<String, Object> entry : winner.entrySet()) {
            if (entry.getValue() == null) {
                cleared.add(entry.getKey());
            }
        }
        for (String key : new ArrayList<>(fallback.keySet())) {
            Object preferred = winner.get(key);
            Object other = fallback.get(key);
            if (preferred == null) {
                if (!winner.containsKey(key)) {
                    winner.put(key, other);
                } else if (mode == Nulls.REMOVE && other != null) {
                    winner.remove(key);
                }
                continue;
            }
            Map<String, Object> preferredTable = asTable(preferred);
            Map<String, Object> otherTable = asTable(other);
            if (preferredTable != null && otherTable != null) {
                fill(preferredTable, otherTable, mode, path + key + ".");
            } else if (otherTable != null) {
                warnOfShape(path + key, "not a map", "one");
            } else if (preferredTable != null && other != null) {
                warnOfShape(path + key, "a map", "not");
            }
        }
        // Visible where the fallback is a subchart's exported or global table.
        for (String key : cleared) {
            fallback.put(key, null);
        }
    }

    private void warnOfShape(String path, String given, String chartDefault) {
        events.warning("the value " + path + " is " + given + ", but its default is " + chartDefault);
    }
}
