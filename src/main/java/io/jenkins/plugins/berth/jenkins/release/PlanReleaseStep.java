package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.history.DeploymentRecords;
import java.io.IOException;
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
        ReleasePlan plan = build.onAgent(new ReleaseWork.Plan(order(build, "")));
        Reports.log(plan, build.listener().getLogger());
        String page =
                DeploymentRecords.add(build.run(), build.operationId(), clusterChoice(build), plan, provenance(build));
        Reports.link(page, build.listener());
        return StepResult.of(Results.of(plan));
    }

    @Extension
    public static final class DescriptorImpl extends DeployDescriptor {
        @Override
        public String getFunctionName() {
            return "planRelease";
        }

        @Override
        public String getDisplayName() {
            return "Show what deploying a Helm chart would change";
        }
    }
}
