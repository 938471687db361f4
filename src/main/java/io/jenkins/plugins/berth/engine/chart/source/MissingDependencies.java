package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.Dependency;
import io.jenkins.plugins.berth.engine.chart.pack.internal.StaleDependencies;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Completes a chart with the dependencies that its charts/ folder lacks, at the versions that its lock pins. */
final class MissingDependencies {
    static final String FILE = "file://";
    private static final int MAX_CHARTS = 200;

    private final RemoteCharts remote;
    private final Set<Path> underWay = new HashSet<>();
    private final Events events;
    private int fetched;

    MissingDependencies(RemoteCharts remote, Events events) {
        this.events = events;
        this.remote = remote;
    }

    /** The location is null for a downloaded chart. */
    Chart complete(Chart chart, @Nullable Path location) {
        StaleDependencies.warnOf(chart, events);
        Map<String, Chart> added = new LinkedHashMap<>();
        Set<List<String>> asked = new HashSet<>();
        for (Dependency dependency : chart.missingDependencies()) {
            // Aliases of one chart share one copy.
            if (asked.add(List.of(dependency.name(), dependency.version(), dependency.repository()))) {
                Chart subchart = about(chart, dependency, () -> fetch(chart, dependency, location));
                added.putIfAbsent(subchart.name() + "-" + subchart.metadata().version(), subchart);
            }
        }
        List<Chart> subcharts = new ArrayList<>(chart.subcharts());
        subcharts.addAll(added.values());
        return chart.withSubcharts(subcharts);
    }

    private Chart fetch(Chart parent, Dependency dependency, @Nullable Path location) {
        if (++fetched > MAX_CHARTS) {
            throw new BerthException("more than the limit of " + MAX_CHARTS + " dependencies are missing");
        }
        if (dependency.repository().isEmpty()) {
            throw new BerthException("it is not in charts/, and has no repository to fetch it from");
        }
        Chart chart = dependency.repository().startsWith(FILE)
                ? local(dependency, location)
                : remote.dependency(dependency.repository(), dependency.name(), pinnedVersion(parent, dependency))
                        .chart();
        requireFit(dependency, chart);
        return chart;
    }

    /** Names the dependency in whatever goes wrong. */
    static <T> T about(Chart parent, Dependency dependency, Supplier<T> work) {
        try {
            return work.get();
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            throw new BerthException(
                    "dependency " + dependency.name() + " of " + parent.name() + ": " + e.getMessage(), e);
        }
    }

    static void requireFit(Dependency dependency, Chart chart) {
        if (!chart.name().equals(dependency.name())
                || !Versions.allows(dependency.version(), chart.metadata().version())) {
            throw new BerthException(Urls.shown(dependency.repository()) + " holds " + chart.name() + " "
                    + chart.metadata().version() + ", not " + dependency.name() + " " + dependency.version());
        }
    }

    static Path folderOf(Dependency local, Path parent) {
        try {
            return parent.resolve(local.repository().substring(FILE.length())).toRealPath();
        } catch (IOException | InvalidPathException e) {
            throw new BerthException("there is no chart at " + local.repository(), e);
        }
    }

    private Chart local(Dependency dependency, @Nullable Path parent) {
        if (parent == null || !Files.isDirectory(parent)) {
            throw new BerthException(
                    "it is not in charts/, and a packed chart may not read " + dependency.repository());
        }
        Path folder = folderOf(dependency, parent);
        if (!underWay.add(folder)) {
            throw new BerthException(dependency.repository() + " depends on itself");
        }
        Chart chart = complete(Chart.load(folder), folder);
        underWay.remove(folder);
        return chart;
    }

    private static String pinnedVersion(Chart parent, Dependency dependency) {
        if (parent.lock().isEmpty()) {
            return dependency.version();
        }
        // Where Chart.yaml names a repository, the lock has its URL.
        boolean named = !dependency.repository().contains("://");
        for (Dependency locked : parent.lock().get().dependencies()) {
            if (locked.name().equals(dependency.name())
                    && (named || HelmSettings.sameRepository(locked.repository(), dependency.repository()))
                    && Versions.allows(dependency.version(), locked.version())) {
                return locked.version();
            }
        }
        throw new BerthException("the lock file pins no version that fits Chart.yaml; renew it with"
                + " \"berth dependency update\", or delete it");
    }
}
