package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.semver.Constraint;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives subcharts their aliases, and drops those that conditions and tags switch off. */
final class SubchartSelection {
    /** Aliases multiply: ten of them on each of nine levels would be a billion charts. */
    static final int MAX_CHARTS = 1000;

    private final Events events;
    private final Coalescing coalescing = new Coalescing(Coalescing.Nulls.REMOVE, Events.NONE);

    private SubchartSelection(Events events) {
        this.events = events;
    }

    static Chart apply(Chart chart, Map<String, Object> values, Events events) {
        count(chart, 1, chart);
        return new SubchartSelection(events).select(chart, values, "");
    }

    static boolean isInRange(String range, String version) {
        try {
            return Constraint.parse(range).allows(Version.parse(version));
        } catch (BerthException malformed) {
            return false; // As in Helm, nothing is within a range that cannot be read.
        }
    }

    private static int count(Chart chart, int counted, Chart root) {
        if (counted > MAX_CHARTS) {
            throw new BerthException("the chart " + root.name() + " is over the limit of " + MAX_CHARTS
                    + " charts, counting each alias");
        }
        int total = counted;
        for (Chart subchart : underLocalNames(chart)) {
            total = count(subchart, total + 1, root);
        }
        return total;
    }

    /**
     * @param outerValues the root's values, to which Helm adds each level's defaults at the top rather than in place
     * @param path from the root's values to this chart's
     */
    private Chart select(Chart chart, Map<String, Object> outerValues, String path) {
        if (!chart.metadata().listsDependencies()) {
            return chart;
        }
        List<Chart> candidates = underLocalNames(chart);
        Map<String, Object> values = coalescing.valuesOf(chart.withSubcharts(candidates), outerValues);
        List<Dependency> enabled = new ArrayList<>();
        Set<String> disabled = new HashSet<>();
        for (Dependency dependency : chart.metadata().dependencies()) {
            if (isEnabled(dependency, values, path)) {
                enabled.add(dependency.inUse(dependency.importValues()));
            } else {
                disabled.add(dependency.localName());
            }
        }
        List<Chart> kept = new ArrayList<>();
        for (Chart candidate : candidates) {
            if (!disabled.contains(candidate.name())) {
                kept.add(select(candidate, values, path + candidate.name() + "."));
            }
        }
        return chart.withMetadata(chart.metadata().keeping(enabled)).withSubcharts(kept);
    }

    /** First the subcharts that no dependency claims, then one for each dependency that finds its chart. */
    private static List<Chart> underLocalNames(Chart chart) {
        List<Chart> unclaimed = new ArrayList<>(chart.subcharts());
        List<Chart> claimed = new ArrayList<>();
        for (Dependency dependency : chart.metadata().dependencies()) {
            List<Chart> fitting = new ArrayList<>();
            for (Chart subchart : chart.subcharts()) {
                if (subchart.name().equals(dependency.name())
                        && isInRange(dependency.version(), subchart.metadata().version())) {
                    fitting.add(subchart);
                }
            }
            if (!fitting.isEmpty()) {
                unclaimed.removeAll(fitting);
                Chart first = fitting.get(0);
                claimed.add(first.withMetadata(first.metadata().named(dependency.localName())));
            }
        }
        unclaimed.addAll(claimed);
        return unclaimed;
    }

    /** The first condition that is set decides. Failing that, one true tag outweighs any false ones. */
    private boolean isEnabled(Dependency dependency, Map<String, Object> values, String path) {
        for (String condition : dependency.condition().strip().split(",", -1)) {
            Object value = condition.isEmpty() ? null : Tables.at(values, path + condition);
            if (value instanceof Boolean decided) {
                return decided;
            }
            if (value != null && !(value instanceof Map)) {
                warnOfNonBoolean(path + condition, dependency);
            }
        }
        boolean anyFalse = false;
        for (String tag : dependency.tags()) {
            Object value = values.get("tags") instanceof Map<?, ?> tags ? tags.get(tag) : null;
            if (value instanceof Boolean set) {
                if (set) {
                    return true;
                }
                anyFalse = true;
            } else if (value != null) {
                warnOfNonBoolean("tags." + tag, dependency);
            }
        }
        return !anyFalse;
    }

    private void warnOfNonBoolean(String value, Dependency dependency) {
        events.warning("the value " + value + " is neither true nor false, so it does not switch the subchart "
                + dependency.localName());
    }
}
