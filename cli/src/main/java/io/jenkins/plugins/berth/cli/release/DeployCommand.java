package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.DeploymentException;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What install and upgrade share: their flags, and how they report. */
abstract class DeployCommand extends ChartCommand {
    @Mixin
    private ApplyFlags apply;

    @Mixin
    private OutputOptions output;

    @Option(
            names = {"--rollback-on-failure", "--atomic"},
            description = "Wait, and undo the change if it fails.")
    private boolean rollbackOnFailure;

    @Option(names = "--test", description = "Wait, and run the chart's tests before the revision counts as deployed.")
    private boolean test;

    @Option(names = "--hide-notes", description = "Do not print the chart's notes.")
    private boolean hideNotes;

    @Option(names = "--hide-secret", description = "Leave Secrets out of what a dry run prints.")
    private boolean hideSecrets;

    @Option(
            names = "--plan",
            paramLabel = "TOKEN",
            description = "Apply only what the plan with this token showed, or refuse.")
    private String planToken = "";

    abstract Deployment deploy();

    /** What the command does, if that is known before the release has been looked at. */
    abstract Optional<Deployment.Action> action();

    /** The lines before the summary. */
    abstract String announcement(Deployment deployment);

    @Override
    int execute() {
        if (hideSecrets && dryRun() == OperationOptions.DryRun.NONE) {
            throw new BerthException("--hide-secret needs --dry-run");
        }
        Deployment deployment;
        try {
            deployment = deploy();
        } catch (BerthException e) {
            throw new BerthException(failureHeading(e) + e.getMessage(), e);
        }
        ReleaseRecord record = Objects.requireNonNull(deployment.record());
        RecordView view = RecordView.of(hideSecrets ? record.withoutSecretObjects() : record.masked());
        output.print(out(), () -> announcement(deployment) + summary(view), view::data);
        return 0;
    }

    final OutputOptions output() {
        return output;
    }

    final OperationOptions.DryRun dryRun() {
        return apply.dryRun();
    }

    final DeployRequest.Builder deployRequest(ReleaseId release) {
        OperationOptions.Builder options =
                apply.options(environment()).planToken(planToken).test(test).includeRecord(true);
        return request(release)
                .rollbackOnFailure(rollbackOnFailure)
                .options((rollbackOnFailure || test ? apply.waiting(options) : options).build());
    }

    /** Helm's words before the cause, which scripts look for. */
    private String failureHeading(BerthException failure) {
        return (failure instanceof DeploymentException ended
                        ? Optional.of(ended.deployment().action())
                        : action())
                .map(action -> action == Deployment.Action.INSTALL ? "INSTALLATION FAILED: " : "UPGRADE FAILED: ")
                .orElse("");
    }

    private String summary(RecordView view) {
        return view.heading()
                + view.description()
                + view.tests()
                + (isDebug() ? view.values("{}") : "")
                + (isDebug() || dryRun() != OperationOptions.DryRun.NONE ? view.manifests() : "")
                + (hideNotes ? "" : view.notes());
    }
}
