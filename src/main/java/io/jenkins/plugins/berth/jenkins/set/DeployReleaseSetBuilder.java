package io.jenkins.plugins.berth.jenkins.set;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code deployReleaseSet} for freestyle jobs. */
public final class DeployReleaseSetBuilder extends StepBuilder {
    private final DeployReleaseSetStep step;

    @DataBoundConstructor
    public DeployReleaseSetBuilder(DeployReleaseSetStep step) {
        this.step = step;
    }

    @Override
    public DeployReleaseSetStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Deploy the releases of a Helmfile";
        }
    }
}
