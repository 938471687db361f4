package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.Operations;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;

/** Shows what {@link HelmLikeInstallStep} would change with the same arguments. */
public final class PlanReleaseStep extends DeployStep {
    private static final long serialVersionUID = 1L;

    @DataBoundConstructor
    public PlanReleaseStep(@Nullable String name, @Nullable String chart) {
        super(name, chart);
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        return Operations.plan(build, new ReleaseWork.Plan(order(build)));
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "planRelease";
        }

        @Override
        public String getDisplayName() {
            return "Show what deploying a Helm chart would change";
        }

        @Override
        public Form form() {
            return FORM;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
