package io.jenkins.plugins.berth.jenkins.set;

import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** What planning and deploying a set have in common, which is every argument but the plan. */
public abstract class ReleaseSetStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    @DataBoundSetter
    public @Nullable Object file;

    @DataBoundSetter
    public @Nullable Object environment;

    @DataBoundSetter
    public @Nullable Object selectors;

    @DataBoundSetter
    public @Nullable Object includeNeeds;

    @DataBoundSetter
    public @Nullable Object stateValues;

    @DataBoundSetter
    public @Nullable Object stateValuesFiles;

    @DataBoundSetter
    public @Nullable Object sequentialHelmfiles;

    @DataBoundSetter
    public @Nullable Object concurrency;

    @DataBoundSetter
    public @Nullable Object sopsCredentialsId;

    @DataBoundSetter
    public @Nullable Object rollbackOnFailure;

    @DataBoundSetter
    public @Nullable Object wait;

    @DataBoundSetter
    public @Nullable Object timeout;

    @DataBoundSetter
    public @Nullable Object stableFor;

    @DataBoundSetter
    public @Nullable Object gracePeriod;

    @DataBoundSetter
    public @Nullable Object lockTimeout;

    @DataBoundSetter
    public @Nullable Object takeOverAfter;

    ReleaseSetStep() {}
}
