package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way from a reference to a chart that is ready to render. */
public final class ChartSources {
    private ChartSources() {}

    /**
     * Loads a chart with all its dependencies. Those that it lacks are fetched into memory; its folder stays as it is.
     *
     * @param folder what relative paths start from
     * @param environment where Helm's settings, the cache and proxies are looked up
     */
    public static Chart load(ChartRequest request, Path folder, Map<String, String> environment, Events events) {
        Path local = request.repository().isEmpty() ? existing(folder, request.reference()) : null;
        if (local == null) {
            RemoteCharts remote = new RemoteCharts(request, folder, environment, events);
            return new MissingDependencies(remote).complete(remote.requested(), null);
        }
        Chart chart = Chart.load(local);
        if (chart.missingDependencies().isEmpty()) {
            return chart;
        }
        return new MissingDependencies(new RemoteCharts(request, folder, environment, events)).complete(chart, local);
    }

    private static @Nullable Path existing(Path folder, String reference) {
        try {
            Path path = folder.resolve(reference);
            return Files.exists(path) ? path : null;
        } catch (InvalidPathException e) {
            // A URL is no path on Windows.
            return null;
        }
    }
}
