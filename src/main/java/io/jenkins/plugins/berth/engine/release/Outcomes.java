package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.Deployment.Outcome;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.verb.DeploymentReport;
import java.util.function.Consumer;

/** Turns how an operation ends into its {@link Deployment}, masked and worded for the user's face. */
record Outcomes(ReleaseId release, OperationOptions options, Mask mask, Face face) {
    /** Does the work, and turns its failure into a {@link DeploymentException}. */
    Deployment of(Deployment.Action asked, Outcome success, Consumer<DeploymentReport> work) {
        DeploymentReport report = new DeploymentReport(release, asked, mask);
        try {
            work.accept(report);
        } catch (CancelledException e) {
            if (report.outcomeOfFailure() != Outcome.REFUSED) {
                e.addSuppressed(failed(report, Outcome.FAILED, e));
            }
            throw e;
        } catch (BerthException e) {
            throw failed(report, report.outcomeOfFailure(), e);
        }
        return report.result(success, "", revision -> options.recordOf(revision, mask));
    }

    private DeploymentException failed(DeploymentReport report, Outcome outcome, BerthException cause) {
        Failure failure = cause.failure().masked(mask::apply);
        return new DeploymentException(
                report.result(outcome, failure.wordedFor(face), revision -> options.recordOf(revision, mask)), failure);
    }
}
