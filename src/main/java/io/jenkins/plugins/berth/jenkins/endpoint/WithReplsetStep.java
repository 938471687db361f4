package io.jenkins.plugins.berth.jenkins.endpoint;

import com.cloudbees.plugins.credentials.common.StandardCredentials;
import com.cloudbees.plugins.credentials.common.StandardUsernamePasswordCredentials;
import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetEndpoint;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.cluster.CredentialsMenu;
import io.jenkins.plugins.berth.jenkins.execution.Binding;
import io.jenkins.plugins.berth.jenkins.execution.BindingExecution;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** {@code withReplset}: {@code exposeReplset} as a block, in which the URI can hold a login. */
public final class WithReplsetStep extends ReplsetStep {
    private static final long serialVersionUID = 1L;

    private static final Argument<String> LOGIN = CredentialsMenu.argument(
                    "databaseCredentialsId", "Database credentials", StandardUsernamePasswordCredentials.class)
            .neverEmpty();

    private @Nullable String databaseCredentialsId;

    @DataBoundConstructor
    public WithReplsetStep(@Nullable String cluster, @Nullable String replset) {
        super(cluster, replset);
    }

    public @Nullable String getDatabaseCredentialsId() {
        return databaseCredentialsId;
    }

    @DataBoundSetter
    public void setDatabaseCredentialsId(@Nullable String databaseCredentialsId) {
        this.databaseCredentialsId = Util.fixEmptyAndTrim(databaseCredentialsId);
    }

    @Override
    public StepExecution start(StepContext context) {
        return new BindingExecution(this, context);
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        StandardUsernamePasswordCredentials login = BuildCredentials.find(build, LOGIN, "")
                .map(WithReplsetStep::login)
                .orElse(null);
        ReplsetEndpoint endpoint = expose(build, ReplsetArguments.request(build));
        EndpointAction.record(build, endpoint);
        Binding binding = new Binding().variables(variables(endpoint));
        if (login != null) {
            String password = login.getPassword().getPlainText();
            binding.secretVariable(URI_VARIABLE, endpoint.uri(login.getUsername(), password))
                    .mask(password)
                    .mask(ReplsetEndpoint.escape(password));
        }
        return StepResult.of(binding);
    }

    private static StandardUsernamePasswordCredentials login(StandardCredentials credentials) {
        if (credentials instanceof StandardUsernamePasswordCredentials login) {
            return login;
        }
        throw BuildCredentials.wrongKind(credentials, "a username with password");
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "withReplset";
        }

        @Override
        public String getDisplayName() {
            return "Run a block with the URI of a MongoDB replica set";
        }

        @Override
        public Form form() {
            return ReplsetArguments.FORM.then(LOGIN);
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }
    }
}
