package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Installs a chart, or upgrades the release if there is one. */
public final class HelmLikeInstallStep extends DeployStep {
    private static final long serialVersionUID = 1L;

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
        String token = plan == null ? "" : Arguments.required("plan", build.expand(plan));
        return change(build, new ReleaseWork.Deploy(order(build, token)));
    }

    @Extension
    public static final class DescriptorImpl extends DeployDescriptor {
        @Override
        public String getFunctionName() {
            return "helmLikeInstall";
        }

        @Override
        public String getDisplayName() {
            return "Install or upgrade a Helm chart";
        }

        /** Takes the whole result of planRelease as well as its token. A plan that got lost must not skip the check. */
        @Override
        public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
            Map<String, Object> changed = super.customInstantiate(arguments);
            if (changed.get("plan") instanceof Map<?, ?> plan) {
                changed.put("plan", plan.get("token"));
            }
            refuseEmpty(changed, "plan");
            return changed;
        }
    }
}
