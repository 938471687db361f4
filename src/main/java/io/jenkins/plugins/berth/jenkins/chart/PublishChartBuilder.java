package io.jenkins.plugins.berth.jenkins.chart;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code publishChart} for freestyle jobs. */
public final class PublishChartBuilder extends StepBuilder {
    private final PublishChartStep step;

    @DataBoundConstructor
    public PublishChartBuilder(PublishChartStep step) {
        this.step = step;
    }

    @Override
    public PublishChartStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Publish a Helm chart";
        }
    }
}
