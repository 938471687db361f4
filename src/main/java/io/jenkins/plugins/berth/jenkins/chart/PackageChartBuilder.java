package io.jenkins.plugins.berth.jenkins.chart;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code packageChart} for freestyle jobs. */
public final class PackageChartBuilder extends StepBuilder {
    private final PackageChartStep step;

    @DataBoundConstructor
    public PackageChartBuilder(PackageChartStep step) {
        this.step = step;
    }

    @Override
    public PackageChartStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Package a Helm chart";
        }
    }
}
