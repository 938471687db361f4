package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code helmLikeInstall} for freestyle jobs. */
public final class HelmLikeInstallBuilder extends StepBuilder {
    private final HelmLikeInstallStep step;

    @DataBoundConstructor
    public HelmLikeInstallBuilder(HelmLikeInstallStep step) {
        this.step = step;
    }

    @Override
    public HelmLikeInstallStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Install or upgrade a Helm chart";
        }
    }
}
