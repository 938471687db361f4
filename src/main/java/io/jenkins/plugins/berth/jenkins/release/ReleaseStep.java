package io.jenkins.plugins.berth.jenkins.release;

import hudson.Util;
import hudson.util.FormValidation;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.FormText;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** A step about one release. */
public abstract class ReleaseStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    private final String name;

    ReleaseStep(@Nullable String name) {
        this.name = Util.fixNull(name).strip();
    }

    public String getName() {
        return name;
    }

    final ReleaseId release(Build build, Connection connection) throws IOException, InterruptedException {
        return new ReleaseId(namespace(build, connection), Arguments.required("name", build.expand(name)));
    }

    /** The checks of the fields that the release steps share. They only look at the text. */
    public abstract static class ReleaseDescriptor extends ClusterStepDescriptor {
        @POST
        public FormValidation doCheckName(@QueryParameter String value) {
            return value.isBlank()
                    ? FormValidation.validateRequired(value)
                    : FormText.check(value, ReleaseId::checkName);
        }

        @POST
        public FormValidation doCheckRevision(@QueryParameter String value) {
            return FormText.check(value, Arguments::revision);
        }
    }
}
