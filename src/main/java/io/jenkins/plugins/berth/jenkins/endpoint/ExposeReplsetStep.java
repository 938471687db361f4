package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetEndpoint;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** {@code exposeReplset}. */
public final class ExposeReplsetStep extends ReplsetStep {
    private static final long serialVersionUID = 1L;

    private boolean dryRun;

    @DataBoundConstructor
    public ExposeReplsetStep(@Nullable String cluster, @Nullable String replset) {
        super(cluster, replset);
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
        ReplsetEndpoint result = expose(build, ReplsetArguments.request(build).dryRun(dryRun));
        if (!dryRun) {
            EndpointAction.record(build, result);
        }
        return new StepResult(result.toMap(), variables(result));
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "exposeReplset";
        }

        @Override
        public String getDisplayName() {
            return "Expose a MongoDB replica set";
        }

        @Override
        public Form form() {
            return ReplsetArguments.FORM.then(DRY_RUN);
        }
    }
}
