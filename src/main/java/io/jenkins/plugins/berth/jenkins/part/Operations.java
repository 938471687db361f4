package io.jenkins.plugins.berth.jenkins.part;

import hudson.Util;
import hudson.model.Cause;
import hudson.model.Run;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.DeploymentException;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.FinishedAnywayException;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.util.Optional;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Runs an operation on a release, and gives it its lines in the log, its page and its result. */
@Restricted(NoExternalUse.class)
public final class Operations {

    private Operations() {}

    /** Runs the operation and reports how it ended, whichever way that was. */
    public static StepResult change(Build build, AgentWork<Deployment> operation)
            throws IOException, InterruptedException {
        try {
            SightedOperation.Result result = build.onAgent(
                    new SightedOperation(operation, OperationRecords.connection(build), build.boundSecrets()));
            Deployment deployment = result.deployment();
            Reports.log(deployment, build.listener().getLogger());
            OperationRecords.add(build, result);
            return new StepResult(Results.of(deployment), Results.variables(deployment));
        } catch (DeploymentException e) {
            OperationRecords.addFailure(build, e.deployment());
            throw e;
        } catch (InterruptedException e) {
            for (Throwable unfinished : e.getSuppressed()) {
                if (unfinished instanceof DeploymentException failure) {
                    OperationRecords.add(build, failure.deployment(), Optional.empty());
                } else if (unfinished instanceof FinishedAnywayException late
                        && late.result() instanceof SightedOperation.Result result) {
                    OperationRecords.add(build, result);
                }
            }
            throw e;
        }
    }

    public static StepResult plan(Build build, AgentWork<ReleasePlan> planning)
            throws IOException, InterruptedException {
        ReleasePlan plan = build.onAgent(planning);
        Reports.log(plan, build.listener().getLogger());
        Reports.link(OperationRecords.of(build).add(plan), build.listener());
        return StepResult.of(Results.of(plan));
    }

    public static Provenance provenance(Build build) {
        Run<?, ?> run = build.run();
        Cause.UserIdCause starter = run.getCause(Cause.UserIdCause.class);
        String root = Jenkins.get().getRootUrl();
        return new Provenance(
                starter == null ? "" : Util.fixNull(starter.getUserId()),
                run.getParent().getFullName() + " #" + run.getNumber(),
                root == null ? "" : root + run.getUrl(),
                Checkouts.commitOf(build));
    }
}
