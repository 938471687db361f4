package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.RollbackRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code berth rollback}. */
@Command(
        description = "Deploy an earlier revision again, as a new one.",
        customSynopsis = "berth rollback NAME [REVISION] [flags]")
final class RollbackCommand extends ReleaseCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "The release.")
    private String name = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "REVISION", description = "None, or 0, is the previous one.")
    private int revision;

    @Mixin
    private ApplyFlags apply;

    @Override
    int execute() {
        RollbackRequest request = RollbackRequest.toRevision(
                release(name), revision, apply.options(environment()).build());
        Deployment deployment = releases().rollback(request);
        if (deployment.outcome() == Deployment.Outcome.DRY_RUN) {
            out().print(DiffOutput.text(deployment.diff()));
            out().println("Rollback would succeed (dry run).");
        } else {
            out().println("Rollback was a success!");
        }
        return 0;
    }
}
