package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code checkDrift} for freestyle jobs. */
public final class CheckDriftBuilder extends StepBuilder {
    private final CheckDriftStep step;

    @DataBoundConstructor
    public CheckDriftBuilder(CheckDriftStep step) {
        this.step = step;
    }

    @Override
    public CheckDriftStep getStep() {
        return step;
    }

    @Extension
    public static final class DescriptorImpl extends BuilderDescriptor {
        @Override
        public String getDisplayName() {
            return "Check Helm releases for drift";
        }
    }
}
