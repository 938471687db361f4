package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code rollbackRelease} for freestyle jobs. */
public final class RollbackReleaseBuilder extends StepBuilder {
    private final RollbackReleaseStep step;

    @DataBoundConstructor
    public RollbackReleaseBuilder(RollbackReleaseStep step) {
        this.step = step;
    }

    @Override
    public RollbackReleaseStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Roll back a Helm release";
        }
    }
}
