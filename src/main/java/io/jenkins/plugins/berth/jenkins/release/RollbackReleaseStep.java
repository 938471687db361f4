package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.RollbackRequest;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.OperationArguments;
import io.jenkins.plugins.berth.jenkins.part.OperationRecords;
import io.jenkins.plugins.berth.jenkins.part.Operations;
import io.jenkins.plugins.berth.jenkins.part.ReleaseArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleasePlace;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Deploys an earlier revision again. */
public final class RollbackReleaseStep extends OperationStep {
    private static final long serialVersionUID = 1L;

    private @Nullable String revision;

    @DataBoundConstructor
    public RollbackReleaseStep(@Nullable String name) {
        super(name);
    }

    public @Nullable Object getRevision() {
        return revision == null ? typedText().get("revision") : revision;
    }

    /** A number in a Pipeline, and a text that may name a variable in a form. */
    @DataBoundSetter
    public void setRevision(@Nullable Object revision) {
        this.revision = Util.fixEmptyAndTrim(Objects.toString(revision, ""));
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        return OperationRecords.recordingRefusal(build, Deployment.Action.ROLLBACK, () -> change(build));
    }

    private StepResult change(Build build) throws IOException, InterruptedException {
        OperationOptions options = OperationArguments.options(build).build();
        ReleasePlace place = ReleasePlace.of(build);
        Connection connection = place.connection();
        ReleaseId release = ReleaseArguments.release(build, place);
        RollbackRequest request = build.find(ReleaseArguments.REVISION)
                .map(number -> RollbackRequest.toRevision(release, number, options))
                .orElseGet(() -> RollbackRequest.toLastSuccessful(release, options));
        return Operations.change(build, new ReleaseWork.Rollback(connection, request));
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "rollbackRelease";
        }

        @Override
        public String getDisplayName() {
            return "Roll back a Helm release";
        }

        @Override
        public Form form() {
            return Form.of(ReleaseArguments.NAME, ReleaseArguments.REVISION)
                    .then(ClusterArguments.FORM)
                    .then(ReleaseArguments.ENVIRONMENT)
                    .then(OperationArguments.FORM);
        }
    }
}
