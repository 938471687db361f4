package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code uninstallRelease} for freestyle jobs. */
public final class UninstallReleaseBuilder extends StepBuilder {
    private final UninstallReleaseStep step;

    @DataBoundConstructor
    public UninstallReleaseBuilder(UninstallReleaseStep step) {
        this.step = step;
    }

    @Override
    public UninstallReleaseStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Uninstall a Helm release";
        }
    }
}
