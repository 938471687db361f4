package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Promotion;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth promote}. */
@Command(
        description = "Deploy the chart that another release runs, with some of its values.",
        customSynopsis = "berth promote NAME --from-context CONTEXT --from-namespace NAME [--carry PATH]... [flags]")
final class PromoteCommand extends DeployCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "The release to install or upgrade.")
    private String name = "";

    @Option(
            names = "--from-context",
            paramLabel = "NAME",
            description = "The source's context; by default the target's.")
    private String fromContext = "";

    @Option(
            names = "--from-kubeconfig",
            paramLabel = "FILE",
            description = "The source's kubeconfig; by default the target's.")
    private String fromKubeconfig = "";

    @Option(
            names = "--from-namespace",
            paramLabel = "NAME",
            description = "The source's namespace; by default that of its context, or else the target's.")
    private String fromNamespace = "";

    @Option(names = "--from-name", paramLabel = "NAME", description = "The source release; by default NAME.")
    private String fromName = "";

    @Option(
            names = "--carry",
            paramLabel = "PATH",
            description = "A value to take from the source, such as image.tag; may be repeated.")
    private List<String> carry = new ArrayList<>();

    @Option(
            names = "--soak",
            paramLabel = "DURATION",
            description = "Refuse a source whose revision is younger than this, such as 1h.")
    private Duration soak = Duration.ZERO;

    @Option(
            names = "--chart",
            paramLabel = "CHART",
            description = "The chart, if the source got it from a local path. It must have the same content.")
    private String reference = "";

    @Option(names = "--show-plan", description = "Show what would change and a token for --plan, and change nothing.")
    private boolean showPlan;

    @Mixin
    private ReuseFlags reuse;

    /** As in {@code upgrade}; a promotion always installs a release that is missing. */
    @Option(
            names = {"-i", "--install"},
            hidden = true)
    @SuppressWarnings("unused")
    private boolean install;

    @Override
    int execute() {
        if (!showPlan) {
            return super.execute();
        }
        ReleasePlan plan = promote(releases()::plan);
        return DiffOutput.in(output()).print(out(), plan);
    }

    @Override
    Deployment deploy() {
        return promote(releases()::upgrade);
    }

    @Override
    Optional<Deployment.Action> action() {
        return Optional.empty();
    }

    @Override
    String announcement(Deployment deployment) {
        Revision revision = deployment.revision();
        return revision == null || deployment.outcome() == Deployment.Outcome.DRY_RUN
                ? ""
                : "Release \"" + name + "\" has been promoted from "
                        + revision.contents().promotedFrom() + ".\n";
    }

    private <T> T promote(BiFunction<Chart, DeployRequest, T> verb) {
        DeployRequest own =
                deployRequest(release(name)).previousValues(reuse.choice()).build();
        Promotion promotion = readSource(own.release());
        Chart chart = promotion.checked(chart(reference.isEmpty() ? promotion.chartReference() : reference));
        return verb.apply(chart, promotion.applyTo(own, cluster()));
    }

    private Promotion readSource(ReleaseId target) {
        boolean elsewhere = !fromContext.isEmpty() || !fromKubeconfig.isEmpty();
        if (!elsewhere && fromNamespace.isEmpty() && fromName.isEmpty()) {
            throw new BerthException("name the source with --from-context, --from-namespace or --from-name");
        }
        if (!elsewhere) {
            return Promotion.of(source(target.namespace()), cluster(), Clock.systemUTC());
        }
        try (Cluster other =
                Cluster.connect(clusterOptions().connectionTo(fromKubeconfig, fromContext, environment()))) {
            // A context without a namespace has "default".
            String ofContext = other.defaultNamespace();
            return Promotion.of(
                    source(ofContext.equals("default") ? target.namespace() : ofContext), other, Clock.systemUTC());
        }
    }

    private Promotion.Source source(String usualNamespace) {
        ReleaseId release = new ReleaseId(
                fromNamespace.isEmpty() ? usualNamespace : fromNamespace, fromName.isEmpty() ? name : fromName);
        return new Promotion.Source(release, fromContext, carry, soak);
    }
}
