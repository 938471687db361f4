package io.jenkins.plugins.berth.jenkins.chart;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code lintChart} for freestyle jobs. */
public final class LintChartBuilder extends StepBuilder {
    private final LintChartStep step;

    @DataBoundConstructor
    public LintChartBuilder(LintChartStep step) {
        this.step = step;
    }

    @Override
    public LintChartStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Lint a Helm chart";
        }
    }
}
