package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth upgrade}. */
@Command(
        description = "Move a release to another chart or other values.",
        customSynopsis = "berth upgrade NAME CHART [flags]")
final class UpgradeCommand extends DeployCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "The release.")
    private String name = "";

    @Parameters(index = "1", paramLabel = "CHART", description = "A folder, archive, URL or repository reference.")
    private String reference = "";

    @Mixin
    private ReuseFlags reuse;

    @Option(
            names = {"-i", "--install"},
            description = "Install the release if it does not exist.")
    private boolean install;

    @Override
    Deployment deploy() {
        DeployRequest request = deployRequest(release(name))
                .previousValues(reuse.choice())
                .installIfMissing(install)
                .build();
        Chart chart = chart(reference);
        return releases().upgrade(chart, request);
    }

    @Override
    Optional<Deployment.Action> action() {
        return install ? Optional.empty() : Optional.of(Deployment.Action.UPGRADE);
    }

    @Override
    String announcement(Deployment deployment) {
        if (deployment.action() == Deployment.Action.INSTALL) {
            return "Release \"" + name + "\" does not exist. Installing it now.\n";
        }
        return deployment.outcome() == Deployment.Outcome.DRY_RUN
                ? ""
                : "Release \"" + name + "\" has been upgraded.\n";
    }
}
