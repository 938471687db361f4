package io.jenkins.plugins.berth.jenkins.release;

import hudson.Util;
import hudson.model.Cause;
import hudson.model.Run;
import hudson.util.FormValidation;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.DeploymentException;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.FormText;
import io.jenkins.plugins.berth.jenkins.execution.StepArguments;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.history.DeploymentRecords;
import java.io.IOException;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** A step that changes a release, or plans to, with the options that every such operation takes. */
public abstract class OperationStep extends ReleaseStep {
    private static final long serialVersionUID = 1L;

    private @Nullable String timeout;
    private @Nullable String lockTimeout;
    private @Nullable String takeOverAfter;
    private @Nullable String gracePeriod;
    private @Nullable String description;
    private @Nullable Integer historyMax;
    private boolean wait;
    private boolean waitForJobs;
    private boolean noHooks;
    private boolean forceConflicts;
    private boolean cleanupOnFailure;
    private boolean dryRun;

    OperationStep(@Nullable String name) {
        super(name);
    }

    public @Nullable String getTimeout() {
        return timeout;
    }

    @DataBoundSetter
    public void setTimeout(@Nullable String timeout) {
        this.timeout = Util.fixEmptyAndTrim(timeout);
    }

    public @Nullable String getLockTimeout() {
        return lockTimeout;
    }

    @DataBoundSetter
    public void setLockTimeout(@Nullable String lockTimeout) {
        this.lockTimeout = Util.fixEmptyAndTrim(lockTimeout);
    }

    public @Nullable String getTakeOverAfter() {
        return takeOverAfter;
    }

    @DataBoundSetter
    public void setTakeOverAfter(@Nullable String takeOverAfter) {
        this.takeOverAfter = Util.fixEmptyAndTrim(takeOverAfter);
    }

    public @Nullable String getGracePeriod() {
        return gracePeriod;
    }

    @DataBoundSetter
    public void setGracePeriod(@Nullable String gracePeriod) {
        this.gracePeriod = Util.fixEmptyAndTrim(gracePeriod);
    }

    public @Nullable String getDescription() {
        return description;
    }

    @DataBoundSetter
    public void setDescription(@Nullable String description) {
        this.description = Util.fixEmptyAndTrim(description);
    }

    public @Nullable Integer getHistoryMax() {
        return historyMax;
    }

    @DataBoundSetter
    public void setHistoryMax(@Nullable Integer historyMax) {
        this.historyMax = historyMax;
    }

    public boolean isWait() {
        return wait;
    }

    @DataBoundSetter
    public void setWait(boolean wait) {
        this.wait = wait;
    }

    public boolean isWaitForJobs() {
        return waitForJobs;
    }

    @DataBoundSetter
    public void setWaitForJobs(boolean waitForJobs) {
        this.waitForJobs = waitForJobs;
    }

    public boolean isNoHooks() {
        return noHooks;
    }

    @DataBoundSetter
    public void setNoHooks(boolean noHooks) {
        this.noHooks = noHooks;
    }

    public boolean isForceConflicts() {
        return forceConflicts;
    }

    @DataBoundSetter
    public void setForceConflicts(boolean forceConflicts) {
        this.forceConflicts = forceConflicts;
    }

    public boolean isCleanupOnFailure() {
        return cleanupOnFailure;
    }

    @DataBoundSetter
    public void setCleanupOnFailure(boolean cleanupOnFailure) {
        this.cleanupOnFailure = cleanupOnFailure;
    }

    public boolean isDryRun() {
        return dryRun;
    }

    @DataBoundSetter
    public void setDryRun(boolean dryRun) {
        this.dryRun = dryRun;
    }

    final OperationOptions.Builder options(Build build) {
        OperationOptions.Builder options = OperationOptions.builder()
                .operationId(build.operationId())
                .provenance(provenance(build))
                .description(build.expand(description))
                .hooks(!noHooks)
                .forceConflicts(forceConflicts)
                .cleanupOnFailure(cleanupOnFailure);
        build.boundSecrets().forEach(options::mask);
        if (timeout != null) {
            options.timeout(StepArguments.duration("timeout", build.expand(timeout)));
        }
        if (lockTimeout != null) {
            options.lockTimeout(StepArguments.duration("lockTimeout", build.expand(lockTimeout)));
        }
        if (takeOverAfter != null) {
            options.takeOverAfter(StepArguments.duration("takeOverAfter", build.expand(takeOverAfter)));
        }
        if (gracePeriod != null) {
            options.gracePeriod(StepArguments.duration("gracePeriod", build.expand(gracePeriod)));
        }
        if (historyMax != null) {
            options.historyMax(historyMax);
        }
        if (wait || waitForJobs) {
            options.waitFor(waitForJobs ? OperationOptions.Wait.READY_AND_JOBS : OperationOptions.Wait.READY);
        }
        if (dryRun) {
            options.dryRun(OperationOptions.DryRun.SERVER);
        }
        return options;
    }

    /** Runs the operation and reports how it ended, whichever way that was. */
    final StepResult change(Build build, AgentWork<Deployment> operation) throws IOException, InterruptedException {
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
    private void record(Build build, Deployment deployment) {
        try {
            String page = DeploymentRecords.add(
                    build.run(), build.operationId(), clusterChoice(build), deployment, provenance(build));
            Reports.link(page, build.listener());
        } catch (IOException | BerthException e) {
            build.listener().getLogger().println("Warning: the deployment could not be recorded: " + e.getMessage());
        }
    }

    static Provenance provenance(Build build) {
        Run<?, ?> run = build.run();
        Cause.UserIdCause starter = run.getCause(Cause.UserIdCause.class);
        String root = Jenkins.get().getRootUrl();
        return new Provenance(
                starter == null ? "" : Util.fixNull(starter.getUserId()),
                run.getParent().getFullName() + " #" + run.getNumber(),
                root == null ? "" : root + run.getUrl(),
                build.environment().getOrDefault("GIT_COMMIT", ""));
    }

    /** Checks the durations and the history limit. */
    public abstract static class OperationDescriptor extends ReleaseDescriptor {
        @POST
        public FormValidation doCheckTimeout(@QueryParameter String value) {
            return FormText.check(
                    value, text -> OperationOptions.builder().timeout(StepArguments.duration("timeout", text)));
        }

        @POST
        public FormValidation doCheckLockTimeout(@QueryParameter String value) {
            return FormText.check(
                    value, text -> OperationOptions.builder().lockTimeout(StepArguments.duration("lockTimeout", text)));
        }

        @POST
        public FormValidation doCheckTakeOverAfter(@QueryParameter String value) {
            return FormText.check(value, text -> OperationOptions.builder()
                    .takeOverAfter(StepArguments.duration("takeOverAfter", text)));
        }

        @POST
        public FormValidation doCheckGracePeriod(@QueryParameter String value) {
            return FormText.check(
                    value, text -> OperationOptions.builder().gracePeriod(StepArguments.duration("gracePeriod", text)));
        }

        @POST
        public FormValidation doCheckHistoryMax(@QueryParameter String value) {
            return value.isBlank() ? FormValidation.ok() : FormValidation.validateNonNegativeInteger(value);
        }
    }
}
