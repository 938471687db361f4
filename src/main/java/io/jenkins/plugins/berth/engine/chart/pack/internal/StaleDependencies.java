package io.jenkins.plugins.berth.engine.chart.pack.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartLock;
import io.jenkins.plugins.berth.engine.chart.Dependency;
import io.jenkins.plugins.berth.engine.semver.Constraint;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Warns of what Helm uses without a word: a chart in charts/ at a version that Chart.yaml or the lock rules out. */
public final class StaleDependencies {
    private StaleDependencies() {}

    public static void warnOf(Chart chart, Events events) {
        List<Dependency> locked = chart.lock().map(ChartLock::dependencies).orElse(List.of());
        for (Chart held : chart.subcharts()) {
            exclusion(held, chart.metadata().dependencies(), "Chart.yaml asks for")
                    .or(() -> exclusion(held, locked, "the lock file pins"))
                    .ifPresent(reason -> events.warning("charts/ of " + chart.name() + " holds " + held.name() + " "
                            + held.metadata().version() + ", but " + reason
                            + "; as in Helm, what charts/ holds is used, so delete it or update the dependencies"));
        }
    }

    /** As in Helm, no chart fits a range that cannot be read. */
    public static boolean fits(Dependency dependency, Chart chart) {
        try {
            return dependency.version().isEmpty()
                    || Constraint.parse(dependency.version())
                            .allows(Version.parse(chart.metadata().version()));
        } catch (BerthException unreadable) {
            return false;
        }
    }

    private static Optional<String> exclusion(Chart held, List<Dependency> dependencies, String demand) {
        List<Dependency> wanted = dependencies.stream()
                .filter(dependency -> dependency.name().equals(held.name()))
                .toList();
        return wanted.isEmpty() || wanted.stream().anyMatch(dependency -> fits(dependency, held))
                ? Optional.empty()
                : Optional.of(demand + " "
                        + wanted.stream().map(Dependency::version).distinct().collect(Collectors.joining(" and ")));
    }
}
