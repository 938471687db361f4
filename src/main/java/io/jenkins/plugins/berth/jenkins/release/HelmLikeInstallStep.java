package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import hudson.Util;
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

/** Installs a chart, or upgrades the release if there is one. */
public final class HelmLikeInstallStep extends DeployStep {
    private static final long serialVersionUID = 1L;

    @DataBoundSetter
    public @Nullable Object test;

    private @Nullable String plan;

    @DataBoundConstructor
    public HelmLikeInstallStep(@Nullable String name, @Nullable String chart) {
        super(name, chart);
    }

    public @Nullable String getPlan() {
        return plan;
    }

    @DataBoundSetter
    public void setPlan(@Nullable String plan) {
        this.plan = Util.fixEmptyAndTrim(plan);
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        return OperationRecords.recordingRefusal(
                build, Deployment.Action.UPGRADE, () -> Operations.change(build, new ReleaseWork.Deploy(order(build))));
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "helmLikeInstall";
        }

        @Override
        public String getDisplayName() {
            return "Install or upgrade a Helm chart";
        }

        @Override
        public Form form() {
            return FORM.then(DeployArguments.TEST, DeployArguments.PLAN);
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
