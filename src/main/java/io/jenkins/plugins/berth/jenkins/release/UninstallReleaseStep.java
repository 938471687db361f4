package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.UninstallRequest;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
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
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Removes a release and its objects. */
public final class UninstallReleaseStep extends OperationStep {
    private static final long serialVersionUID = 1L;

    private static final Argument<Boolean> IGNORE_NOT_FOUND =
            Argument.flag("ignoreNotFound", "Succeed if there is no such release");
    private static final Argument<Boolean> KEEP_HISTORY = Argument.flag("keepHistory", "Keep the history");
    private static final Argument<UninstallRequest.Cascade> CASCADE =
            Argument.choice("cascade", "Dependents", UninstallRequest.Cascade.class);

    /** They mean nothing to an uninstall, but let a Pipeline give one map of options to all of its steps. */
    private static final Argument<?>[] UNUSED = {
        OperationArguments.WAIT_FOR_JOBS.hidden(),
        OperationArguments.STABLE_FOR.hidden(),
        OperationArguments.FORCE_CONFLICTS.hidden(),
        OperationArguments.SERVER_SIDE.hidden(),
        OperationArguments.FORCE_REPLACE.hidden(),
        OperationArguments.CLEANUP.hidden(),
        OperationArguments.HISTORY_MAX.hidden()
    };

    private static final Form FORM = Form.of(ReleaseArguments.NAME)
            .then(ClusterArguments.FORM)
            .then(ReleaseArguments.ENVIRONMENT)
            .then(IGNORE_NOT_FOUND, KEEP_HISTORY)
            .then(OperationArguments.FORM.without(UNUSED))
            .fold(OperationArguments.MORE, CASCADE)
            .fold(OperationArguments.MORE, UNUSED);

    private @Nullable String cascade;
    private boolean keepHistory;
    private boolean ignoreNotFound;

    @DataBoundConstructor
    public UninstallReleaseStep(@Nullable String name) {
        super(name);
    }

    public @Nullable String getCascade() {
        return cascade;
    }

    @DataBoundSetter
    public void setCascade(@Nullable String cascade) {
        this.cascade = Util.fixEmptyAndTrim(cascade);
    }

    public boolean isKeepHistory() {
        return keepHistory;
    }

    @DataBoundSetter
    public void setKeepHistory(boolean keepHistory) {
        this.keepHistory = keepHistory;
    }

    public boolean isIgnoreNotFound() {
        return ignoreNotFound;
    }

    @DataBoundSetter
    public void setIgnoreNotFound(boolean ignoreNotFound) {
        this.ignoreNotFound = ignoreNotFound;
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        return OperationRecords.recordingRefusal(build, Deployment.Action.UNINSTALL, () -> change(build));
    }

    private StepResult change(Build build) throws IOException, InterruptedException {
        ReleasePlace place = ReleasePlace.of(build);
        Connection connection = place.connection();
        UninstallRequest.Builder request = UninstallRequest.builder(ReleaseArguments.release(build, place))
                .options(OperationArguments.options(build).build())
                .keepHistory(build.get(KEEP_HISTORY))
                // An earlier attempt may have finished, and an uninstall leaves no trace to tell by.
                .ignoreNotFound(build.get(IGNORE_NOT_FOUND) || build.isResumed());
        build.find(CASCADE).ifPresent(request::cascade);
        return Operations.change(build, new ReleaseWork.Uninstall(connection, request.build()));
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "uninstallRelease";
        }

        @Override
        public String getDisplayName() {
            return "Uninstall a Helm release";
        }

        @Override
        public Form form() {
            return FORM;
        }
    }
}
