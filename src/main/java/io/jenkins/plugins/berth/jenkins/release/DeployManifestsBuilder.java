package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code deployManifests} for freestyle jobs. */
public final class DeployManifestsBuilder extends StepBuilder {
    private final DeployManifestsStep step;

    @DataBoundConstructor
    public DeployManifestsBuilder(DeployManifestsStep step) {
        this.step = step;
    }

    @Override
    public DeployManifestsStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Deploy Kubernetes manifests as a release";
        }
    }
}
