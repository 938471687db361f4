package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.DeployArguments;
import io.jenkins.plugins.berth.jenkins.part.OperationRecords;
import io.jenkins.plugins.berth.jenkins.part.Operations;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Deploys the chart that another release runs, with some of its values. */
public final class PromoteReleaseStep extends DeployStep {
    private static final long serialVersionUID = 1L;

    @DataBoundSetter
    public @Nullable Object plan;

    @DataBoundSetter
    public @Nullable Object test;

    @DataBoundSetter
    public @Nullable Object carry;

    @DataBoundSetter
    public @Nullable Object soak;

    public final @Nullable Object from;

    @DataBoundConstructor
    public PromoteReleaseStep(@Nullable String name, @Nullable Object from) {
        super(name, "");
        this.from = from;
    }

    @DataBoundSetter
    public void setChart(@Nullable String chart) {
        chart(chart);
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        return OperationRecords.recordingRefusal(
                build,
                Deployment.Action.UPGRADE,
                () -> Operations.change(build, new PromotionOrder.Deploy(Promotions.order(build))));
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "promoteRelease";
        }

        @Override
        public String getDisplayName() {
            return "Promote a Helm release";
        }

        @Override
        public Form form() {
            return Promotions.FORM.then(DeployArguments.TEST, DeployArguments.PLAN);
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
