package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code promoteRelease} for freestyle jobs. */
public final class PromoteReleaseBuilder extends StepBuilder {
    private final PromoteReleaseStep step;

    @DataBoundConstructor
    public PromoteReleaseBuilder(PromoteReleaseStep step) {
        this.step = step;
    }

    @Override
    public PromoteReleaseStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Promote a Helm release";
        }
    }
}
