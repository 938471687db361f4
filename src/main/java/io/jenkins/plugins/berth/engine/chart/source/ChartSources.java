package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartOrigin;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.internal.StaleDependencies;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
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
        return load(request, folder, environment, CredentialHelper.localPrograms(environment, folder), events);
    }

    /** The same, with what runs a registry's credential helper. */
    public static Chart load(
            ChartRequest request, Path folder, Map<String, String> environment, ProgramRunner programs, Events events) {
        RemoteCharts remote = new RemoteCharts(request, folder, environment, programs, events);
        Path local = localPath(request, folder);
        return new MissingDependencies(remote, events).complete(asItIs(request, local, remote), local);
    }

    /** Loads a chart without fetching its dependencies. */
    public static Chart loadAlone(ChartRequest request, Path folder, Map<String, String> environment, Events events) {
        Chart chart = asItIs(request, localPath(request, folder), remote(request, folder, environment, events));
        StaleDependencies.warnOf(chart, events);
        return chart;
    }

    /** Downloads a chart's archive, with its provenance file if that is to be verified. */
    public static PulledChart pull(ChartRequest request, Path folder, Map<String, String> environment, Events events) {
        RemoteCharts remote = remote(request, folder, environment, events);
        Download download = remote.find();
        return pulled(download, remote.verifies() ? download.withProvenance() : download.archive(), remote);
    }

    /** Downloads a chart's archive, and its provenance file if there is one. */
    public static PulledChart pullWithProvenance(
            ChartRequest request, Path folder, Map<String, String> environment, Events events) {
        RemoteCharts remote = remote(request, folder, environment, events);
        Download download = remote.find();
        return pulled(download, download.withProvenance(), remote);
    }

    private static PulledChart pulled(Download download, ChartPackage archive, RemoteCharts remote) {
        return new PulledChart(archive, download.origin(), remote.verify(() -> archive));
    }

    private static RemoteCharts remote(
            ChartRequest request, Path folder, Map<String, String> environment, Events events) {
        return new RemoteCharts(
                request, folder, environment, CredentialHelper.localPrograms(environment, folder), events);
    }

    private static Chart asItIs(ChartRequest request, @Nullable Path local, RemoteCharts remote) {
        if (local == null) {
            return remote.requested().chart();
        }
        ChartOrigin origin = new ChartOrigin(request.reference(), "");
        if (!remote.verifies()) {
            return Chart.load(local).withOrigin(origin);
        }
        ChartPackage archive = ChartPackage.read(local);
        remote.verify(() -> archive);
        return archive.chart().withOrigin(origin);
    }

    private static @Nullable Path localPath(ChartRequest request, Path folder) {
        return request.repository().isEmpty() ? existing(folder, request.reference()) : null;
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
