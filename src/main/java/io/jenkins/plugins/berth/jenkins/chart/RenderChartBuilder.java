package io.jenkins.plugins.berth.jenkins.chart;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code renderChart} for freestyle jobs. */
public final class RenderChartBuilder extends StepBuilder {
    private final RenderChartStep step;

    @DataBoundConstructor
    public RenderChartBuilder(RenderChartStep step) {
        this.step = step;
    }

    @Override
    public RenderChartStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Render a Helm chart";
        }
    }
}
