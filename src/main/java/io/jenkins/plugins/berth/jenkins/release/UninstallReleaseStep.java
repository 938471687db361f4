package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import hudson.Util;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.UninstallRequest;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.verb.POST;

/** Removes a release and its objects. */
public final class UninstallReleaseStep extends OperationStep {
    private static final long serialVersionUID = 1L;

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
        Connection connection = connection(build);
        UninstallRequest.Builder request = UninstallRequest.builder(release(build, connection))
                .options(options(build).build())
                .keepHistory(keepHistory)
                // An earlier attempt may have finished, and an uninstall leaves no trace to tell by.
                .ignoreNotFound(ignoreNotFound || build.isResumed());
        if (cascade != null) {
            request.cascade(Arguments.choice("cascade", cascade, UninstallRequest.Cascade.class));
        }
        return change(build, new ReleaseWork.Uninstall(connection, request.build()));
    }

    @Extension
    public static final class DescriptorImpl extends OperationDescriptor {
        @Override
        public String getFunctionName() {
            return "uninstallRelease";
        }

        @Override
        public String getDisplayName() {
            return "Uninstall a Helm release";
        }

        @POST
        public ListBoxModel doFillCascadeItems() {
            return Arguments.menu(UninstallRequest.Cascade.class);
        }
    }
}
