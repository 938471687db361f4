package io.jenkins.plugins.berth.jenkins.part;

import hudson.Util;
import hudson.model.Cause;
import hudson.model.Run;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.DeploymentException;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.history.DeploymentRecords;
import java.io.IOException;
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
            Deployment deployment = build.onAgent(operation);
            Reports.log(deployment, build.listener().getLogger());
            record(build, deployment);
            return new StepResult(Results.of(deployment), Results.variables(deployment));
        } catch (DeploymentException e) {
            record(build, e.deployment());
            throw e;
        } catch (InterruptedException e) {
            for (Throwable unfinished : e.getSuppressed()) {
                if (unfinished instanceof DeploymentException failure) {
                    record(build, failure.deployment());
                }
            }
            throw e;
        }
    }

    /** The cluster has changed by now, so a record that cannot be written must not change the step's outcome. */
    private static void record(Build build, Deployment deployment) {
        try {
            String page = DeploymentRecords.add(
                    build.run(), build.operationId(), ReleasePlace.choice(build), deployment, provenance(build));
            Reports.link(page, build.listener());
        } catch (IOException | BerthException e) {
            build.warn("the deployment could not be recorded: " + e.getMessage());
        }
    }

    public static StepResult plan(Build build, AgentWork<ReleasePlan> planning)
            throws IOException, InterruptedException {
        ReleasePlan plan = build.onAgent(planning);
        Reports.log(plan, build.listener().getLogger());
        String page = DeploymentRecords.add(
                build.run(), build.operationId(), ReleasePlace.choice(build), plan, provenance(build));
        Reports.link(page, build.listener());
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
