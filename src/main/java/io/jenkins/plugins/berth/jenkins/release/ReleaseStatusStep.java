package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.ReleaseStatus;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.ReleaseArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleasePlace;
import io.jenkins.plugins.berth.jenkins.part.Results;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Tells how a release and its objects are doing. */
public final class ReleaseStatusStep extends ReleaseStep {
    private static final long serialVersionUID = 1L;

    private @Nullable Integer revision;

    @DataBoundConstructor
    public ReleaseStatusStep(@Nullable String name) {
        super(name);
    }

    public @Nullable Integer getRevision() {
        return revision;
    }

    @DataBoundSetter
    public void setRevision(@Nullable Integer revision) {
        this.revision = revision;
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        ReleasePlace place = ReleasePlace.of(build);
        Connection connection = place.connection();
        ReleaseStatus status = build.onAgent(new ReleaseWork.Status(
                connection,
                ReleaseArguments.release(build, place),
                build.find(ReleaseArguments.REVISION).orElse(0)));
        return StepResult.of(Results.of(status));
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "releaseStatus";
        }

        @Override
        public String getDisplayName() {
            return "Get the status of a Helm release";
        }

        @Override
        public Form form() {
            return Form.of(ReleaseArguments.NAME, ReleaseArguments.REVISION).then(ClusterArguments.FORM);
        }
    }
}
