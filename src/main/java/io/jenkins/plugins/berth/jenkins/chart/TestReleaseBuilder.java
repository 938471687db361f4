package io.jenkins.plugins.berth.jenkins.chart;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code testRelease} for freestyle jobs. */
public final class TestReleaseBuilder extends StepBuilder {
    private final TestReleaseStep step;

    @DataBoundConstructor
    public TestReleaseBuilder(TestReleaseStep step) {
        this.step = step;
    }

    @Override
    public TestReleaseStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Test a Helm release";
        }
    }
}
