package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code exposeReplset} for freestyle jobs. */
public final class ExposeReplsetBuilder extends StepBuilder {
    private final ExposeReplsetStep step;

    @DataBoundConstructor
    public ExposeReplsetBuilder(ExposeReplsetStep step) {
        this.step = step;
    }

    @Override
    public ExposeReplsetStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Expose a MongoDB replica set";
        }
    }
}
