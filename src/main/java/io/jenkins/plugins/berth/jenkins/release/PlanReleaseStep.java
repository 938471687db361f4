package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.ChartArguments;
import io.jenkins.plugins.berth.jenkins.part.ManifestArguments;
import io.jenkins.plugins.berth.jenkins.part.OperationRecords;
import io.jenkins.plugins.berth.jenkins.part.Operations;
import io.jenkins.plugins.berth.jenkins.part.ReleaseArguments;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Shows what {@link HelmLikeInstallStep} or {@link DeployManifestsStep} would change with the same arguments. */
public final class PlanReleaseStep extends DeployStep {
    private static final long serialVersionUID = 1L;

    /** Not required here, since manifests may take its place. */
    private static final Argument<String> CHART =
            Argument.text(ChartArguments.CHART.name(), ChartArguments.CHART.label());

    private static final Form CHART_FORM = Form.of(CHART).then(ChartArguments.FORM.without(CHART));

    @DataBoundSetter
    public @Nullable Object files;

    @DataBoundSetter
    public @Nullable Object recursive;

    @DataBoundSetter
    public @Nullable Object kustomization;

    @DataBoundSetter
    public @Nullable Object images;

    @DataBoundSetter
    public @Nullable Object variables;

    @DataBoundConstructor
    public PlanReleaseStep(@Nullable String name) {
        this(name, null);
    }

    public PlanReleaseStep(@Nullable String name, @Nullable String chart) {
        super(name, chart);
    }

    @DataBoundSetter
    public void setChart(@Nullable String chart) {
        chart(chart);
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        return OperationRecords.recordingFailedPlan(build, () -> plan(build));
    }

    private StepResult plan(Build build) throws IOException, InterruptedException {
        Optional<String> forChart = firstGiven(build, CHART_FORM.then(VALUES_FORM));
        Optional<String> forManifests = firstGiven(build, ManifestArguments.FORM);
        if (forChart.isPresent() && forManifests.isPresent()) {
            throw new BerthException(forChart.get() + " is for a chart, so it cannot go with " + forManifests.get());
        }
        if (forManifests.isEmpty() && build.get(CHART).isEmpty()) {
            throw new BerthException("chart is required, or else files or kustomization");
        }
        return Operations.plan(
                build, new ReleaseWork.Plan(forManifests.isPresent() ? manifestsOrder(build) : order(build)));
    }

    private static Optional<String> firstGiven(Build build, Form form) {
        return form.arguments().stream()
                .filter(argument -> build.find(argument)
                        .filter(value ->
                                !List.of("", false, List.of(), Map.of()).contains(value))
                        .isPresent())
                .map(build.arguments()::nameOf)
                .findFirst();
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "planRelease";
        }

        @Override
        public String getDisplayName() {
            return "Show what deploying a Helm chart would change";
        }

        @Override
        public Form form() {
            return Form.of(ReleaseArguments.NAME)
                    .then(CHART_FORM)
                    .fold(
                            "Manifests instead of a chart",
                            ManifestArguments.FORM.arguments().toArray(Argument<?>[]::new))
                    .then(REST);
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
