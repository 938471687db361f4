package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.source.ChartPublisher;
import io.jenkins.plugins.berth.engine.chart.source.ChartPublisher.IfDifferent;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth push}. */
@Command(
        description = "Upload a chart's archive.",
        customSynopsis = "berth push ARCHIVE REMOTE [flags]",
        sortOptions = false)
final class PushCommand extends ClusterlessCommand {
    @Parameters(index = "0", paramLabel = "ARCHIVE", description = "The .tgz. A .prov file beside it goes too.")
    private Path file = HERE;

    @Parameters(
            index = "1",
            paramLabel = "REMOTE",
            description = "oci://HOST/PATH, a ChartMuseum's URL that ends in /api/charts, or a URL to PUT below.")
    private String remote = "";

    @Option(names = "--force", description = "Replace the version if it exists with other content.")
    private boolean force;

    @Mixin
    private ServerOptions server;

    @Override
    protected int run() {
        ChartPublisher publisher = new ChartPublisher(
                server.request(remote).build(),
                HERE,
                server.over(environment()),
                ProgramRunner.local(environment(), HERE, err()::println));
        ChartPublisher.Published published =
                publisher.publish(ChartPackage.read(file), force ? IfDifferent.REPLACE : IfDifferent.REFUSE);
        if (!published.uploaded()) {
            events().progress("The repository has this content already");
        }
        out().println("Pushed: " + published.location().replaceFirst("^oci://", ""));
        out().println("Digest: " + published.digest());
        return 0;
    }
}
