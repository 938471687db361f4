package io.jenkins.plugins.berth.jenkins.chart;

import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** A step that renders a chart with no cluster, and so holds the {@link RenderArguments}. */
public abstract class RenderingStep extends RepositoryStep {
    private static final long serialVersionUID = 1L;

    @DataBoundSetter
    public @Nullable Object valuesFiles;

    @DataBoundSetter
    public @Nullable Object values;

    @DataBoundSetter
    public @Nullable Object set;

    @DataBoundSetter
    public @Nullable Object setString;

    @DataBoundSetter
    public @Nullable Object setJson;

    @DataBoundSetter
    public @Nullable Object setFile;

    @DataBoundSetter
    public @Nullable Object namespace;

    @DataBoundSetter
    public @Nullable Object kubeVersion;

    @DataBoundSetter
    public @Nullable Object skipSchemaValidation;

    RenderingStep() {}
}
