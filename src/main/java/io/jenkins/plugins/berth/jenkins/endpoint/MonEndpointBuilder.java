package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code monEndpoint} for freestyle jobs. */
public final class MonEndpointBuilder extends StepBuilder {
    private final MonEndpointStep step;

    @DataBoundConstructor
    public MonEndpointBuilder(MonEndpointStep step) {
        this.step = step;
    }

    @Override
    public MonEndpointStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Find the endpoints of Ceph monitors";
        }
    }
}
