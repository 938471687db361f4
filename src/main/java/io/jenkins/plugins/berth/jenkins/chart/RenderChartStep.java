package io.jenkins.plugins.berth.jenkins.chart;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.TemplateOutput;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.DeclaredStepDescriptor;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.ChartArguments;
import io.jenkins.plugins.berth.jenkins.part.OperationArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleaseArguments;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Renders a chart with no cluster, into files or into the step's result. */
public final class RenderChartStep extends RenderingStep {
    private static final long serialVersionUID = 1L;

    private static final Argument<String> OUTPUT = Argument.text("outputDir", "Output directory");
    private static final Argument<List<String>> SHOW_ONLY = Argument.list("showOnly", "Only these templates");
    private static final Argument<List<String>> API_VERSIONS = Argument.list("apiVersions", "More API versions");
    private static final Argument<Boolean> CRDS = Argument.flag("includeCrds", "Include the CRDs");
    private static final Argument<Boolean> SKIP_TESTS = Argument.flag("skipTests", "Leave the tests out");

    public final @Nullable Object name;
    public final @Nullable Object chart;

    @DataBoundSetter
    public @Nullable Object outputDir;

    @DataBoundSetter
    public @Nullable Object showOnly;

    @DataBoundSetter
    public @Nullable Object apiVersions;

    @DataBoundSetter
    public @Nullable Object includeCrds;

    @DataBoundSetter
    public @Nullable Object skipTests;

    @DataBoundSetter
    public @Nullable Object noHooks;

    @DataBoundSetter
    public @Nullable Object repository;

    @DataBoundSetter
    public @Nullable Object version;

    @DataBoundSetter
    public @Nullable Object verify;

    @DataBoundSetter
    public @Nullable Object keyring;

    @DataBoundSetter
    public @Nullable Object keyringCredentialsId;

    @DataBoundConstructor
    public RenderChartStep(@Nullable Object name, @Nullable Object chart) {
        this.name = name;
        this.chart = chart;
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        if (!build.get(OUTPUT).isEmpty() && !build.get(SHOW_ONLY).isEmpty()) {
            throw new BerthException(build.arguments().nameOf(OUTPUT) + " and "
                    + build.arguments().nameOf(SHOW_ONLY) + " cannot be used together");
        }
        Set<TemplateOutput.Extra> extras = new HashSet<>();
        if (build.get(CRDS)) {
            extras.add(TemplateOutput.Extra.CRDS);
        }
        if (!build.get(OperationArguments.NO_HOOKS)) {
            extras.add(TemplateOutput.Extra.HOOKS);
            extras.add(build.get(SKIP_TESTS) ? TemplateOutput.Extra.HOOKS : TemplateOutput.Extra.TESTS);
        }
        return StepResult.of(build.onAgent(new RenderWork(
                build.get(ReleaseArguments.NAME),
                ChartArguments.request(build, password -> {}),
                RenderArguments.read(build),
                build.get(API_VERSIONS),
                extras,
                build.get(SHOW_ONLY),
                build.get(OUTPUT))));
    }

    @Extension
    public static final class DescriptorImpl extends DeclaredStepDescriptor {
        @Override
        public String getFunctionName() {
            return "renderChart";
        }

        @Override
        public String getDisplayName() {
            return "Render a Helm chart";
        }

        @Override
        public Form form() {
            return Form.of(ReleaseArguments.NAME, ChartArguments.CHART, OUTPUT)
                    .then(RenderArguments.FORM)
                    .fold(RenderArguments.MORE, API_VERSIONS, SHOW_ONLY, CRDS, SKIP_TESTS, OperationArguments.NO_HOOKS)
                    .fold("Chart repository", ChartArguments.REPOSITORY, ChartArguments.VERSION)
                    .then(access("Chart repository"))
                    .then(ChartArguments.VERIFY_FORM);
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
