package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.endpoint.MonEndpoints;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** {@code monEndpoint}. */
public final class MonEndpointStep extends MonStep {
    private static final long serialVersionUID = 1L;

    private boolean dryRun;

    public MonEndpointStep(@Nullable List<String> mons) {
        super(mons);
    }

    @DataBoundConstructor
    public MonEndpointStep(@Nullable Object mons) {
        super(mons);
    }

    public boolean isDryRun() {
        return dryRun;
    }

    @DataBoundSetter
    public void setDryRun(boolean dryRun) {
        this.dryRun = dryRun;
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        MonEndpoints result = expose(build, MonArguments.request(build).dryRun(dryRun));
        if (!dryRun) {
            EndpointAction.record(build, result);
        }
        return new StepResult(result.toMap(), variables(result));
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "monEndpoint";
        }

        @Override
        public String getDisplayName() {
            return "Find the endpoints of Ceph monitors";
        }

        @Override
        public Form form() {
            return MonArguments.FORM.then(DRY_RUN);
        }
    }
}
