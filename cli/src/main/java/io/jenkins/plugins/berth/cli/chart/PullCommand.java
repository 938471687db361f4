package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import io.jenkins.plugins.berth.engine.chart.source.PulledChart;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth pull}. */
@Command(
        description = "Download charts, and unpack them.",
        customSynopsis = "berth pull CHART... [flags]",
        sortOptions = false)
final class PullCommand extends ClusterlessCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "CHART",
            description = "REPOSITORY/NAME, oci://..., an archive's URL, or a name in --repo.")
    private List<String> references = new ArrayList<>();

    @Option(
            names = {"-d", "--destination"},
            paramLabel = "FOLDER",
            description = "Where to write. Default: the working directory.")
    private Path destination = HERE;

    @Option(names = "--untar", description = "Write the chart's folder in place of its archive.")
    private boolean untar;

    @Option(
            names = "--untardir",
            paramLabel = "FOLDER",
            description = "Where to put that folder, below the destination.")
    private Path untarFolder = HERE;

    @Option(names = "--prov", description = "Also fetch the provenance file, without checking it.")
    private boolean provenance;

    @Mixin
    private ChartOptions chartOptions;

    @Override
    protected int run() {
        for (String reference : references) {
            ChartRequest request = chartOptions.request(reference);
            Map<String, String> environment = chartOptions.over(environment());
            PulledChart pulled = provenance
                    ? ChartSources.pullWithProvenance(request, HERE, environment, Events.NONE)
                    : ChartSources.pull(request, HERE, environment, Events.NONE);
            if (provenance && pulled.archive().provenance().isEmpty()) {
                events().warning(pulled.origin().source() + " has no provenance file");
            }
            if (untar) {
                pulled.archive().unpackIn(destination.resolve(untarFolder));
            } else {
                pulled.archive().writeIn(destination);
            }
            if (!pulled.origin().ociDigest().isEmpty()) {
                out().println("Pulled: " + pulled.origin().source().replaceFirst("^oci://", ""));
                out().println("Digest: " + pulled.origin().ociDigest());
            }
            pulled.signer().ifPresent(signer -> VerifyOptions.print(signer, pulled.archive(), out()));
        }
        return 0;
    }
}
