package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Helm's flags for finding a chart, as a mixin. */
public final class ChartOptions {
    private static final String ANY_VERSION = ">0.0.0-0";

    @Option(names = "--repo", paramLabel = "URL", description = "The repository that holds the chart.")
    private String repository = "";

    @Option(
            names = "--version",
            paramLabel = "RANGE",
            description = "A chart version or range. Default: the newest stable one.")
    private String version = "";

    @Option(names = "--devel", description = "Without --version, consider pre-releases too.")
    private boolean devel;

    @Mixin
    private ServerOptions server;

    @Mixin
    private VerifyOptions verification;

    /** Accepted for Helm's sake: missing dependencies are always fetched. */
    @Option(names = "--dependency-update", hidden = true)
    void ignoreSwitch(boolean ignored) {}

    /** Loads the chart with its dependencies, relative to the working directory. */
    public Chart load(String reference, Map<String, String> environment, Events events) {
        return ChartSources.load(request(reference), Path.of(""), over(environment), events);
    }

    ChartRequest request(String reference) {
        return verification.applyTo(server.request(reference)
                .repository(repository)
                .version(devel && version.isEmpty() ? ANY_VERSION : version));
    }

    Map<String, String> over(Map<String, String> environment) {
        return server.over(environment);
    }
}
