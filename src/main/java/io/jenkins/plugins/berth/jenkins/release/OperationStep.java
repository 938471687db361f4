package io.jenkins.plugins.berth.jenkins.release;

import hudson.Util;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** A step that changes a release, or plans to, with the options that every such operation takes. */
public abstract class OperationStep extends ReleaseStep {
    private static final long serialVersionUID = 1L;

    @DataBoundSetter
    public @Nullable Object serverSide;

    @DataBoundSetter
    public @Nullable Object forceReplace;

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

    @DataBoundSetter
    public @Nullable Object environment;

    @DataBoundSetter
    public @Nullable Object stableFor;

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
}
