package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.ReleaseStatus;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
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
        Connection connection = connection(build);
        ReleaseStatus status = build.onAgent(
                new ReleaseWork.Status(connection, release(build, connection), revision == null ? 0 : revision));
        return StepResult.of(Results.of(status));
    }

    @Extension
    public static final class DescriptorImpl extends ReleaseDescriptor {
        @Override
        public String getFunctionName() {
            return "releaseStatus";
        }

        @Override
        public String getDisplayName() {
            return "Get the status of a Helm release";
        }
    }
}
