package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Releases;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth install}. */
@Command(description = "Install a chart as a new release.", customSynopsis = "berth install [NAME] CHART [flags]")
final class InstallCommand extends DeployCommand {
    @Parameters(
            arity = "1..2",
            paramLabel = "[NAME] CHART",
            hideParamSyntax = true,
            description = "The release's name, and a folder, archive, URL or repository reference.")
    private List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-g", "--generate-name"},
            description = "Make up the name from the chart's and the time.")
    private boolean generateName;

    @Option(names = "--name-template", paramLabel = "TEMPLATE", description = "Make the name with a Go template.")
    private String nameTemplate = "";

    @Option(names = "--replace", description = "Reuse the name of a failed or uninstalled release.")
    private boolean replace;

    @Override
    Deployment deploy() {
        DeployRequest request = deployRequest(named()).replace(replace).build();
        Chart chart = chart(arguments.get(arguments.size() - 1));
        return dryRun() == OperationOptions.DryRun.CLIENT
                ? Releases.preview(chart, request, events())
                : releases().install(chart, request);
    }

    @Override
    Optional<Deployment.Action> action() {
        return Optional.of(Deployment.Action.INSTALL);
    }

    @Override
    String announcement(Deployment deployment) {
        return "";
    }

    private ReleaseId named() {
        if (arguments.size() > 2) {
            throw new BerthException("expected a name and a chart, but got: " + String.join(" ", arguments));
        }
        if (arguments.size() == 2) {
            if (generateName || !nameTemplate.isEmpty()) {
                throw new BerthException("give either a name or --generate-name or --name-template, not several");
            }
            return release(arguments.get(0));
        }
        if (!nameTemplate.isEmpty()) {
            return release(FlagTemplate.render("--name-template", nameTemplate, Map.of()));
        }
        if (!generateName) {
            throw new BerthException("give a name and a chart, or a chart and --generate-name");
        }
        return ReleaseId.generated(namespace(), arguments.get(0), Clock.systemUTC());
    }
}
