package io.jenkins.plugins.berth.jenkins.set;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.set.SetReport;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.util.Set;
import org.kohsuke.stapler.DataBoundConstructor;

/** Shows what {@link DeployReleaseSetStep} would change with the same arguments. */
public final class PlanReleaseSetStep extends ReleaseSetStep {
    private static final long serialVersionUID = 1L;

    @DataBoundConstructor
    public PlanReleaseSetStep() {}

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        SetReport plan;
        try {
            plan = build.onAgent(new SetOrder.Plan(SetArguments.order(build)));
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            SetRecords.addFailedPlan(build, e);
            throw e;
        }
        build.listener().getLogger().print(plan.planText());
        build.listener().getLogger().println("Plan for the set: " + plan.summary());
        SetRecords.add(build, plan);
        return StepResult.of(plan.data());
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "planReleaseSet";
        }

        @Override
        public String getDisplayName() {
            return "Show what deploying a Helmfile would change";
        }

        @Override
        public Form form() {
            return SetArguments.FORM;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
