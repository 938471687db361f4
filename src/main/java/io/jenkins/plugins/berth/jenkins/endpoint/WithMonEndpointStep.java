package io.jenkins.plugins.berth.jenkins.endpoint;

import com.cloudbees.plugins.credentials.common.StandardCredentials;
import com.cloudbees.plugins.credentials.common.StandardUsernamePasswordCredentials;
import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.berth.engine.endpoint.CephKeyring;
import io.jenkins.plugins.berth.engine.endpoint.MonEndpoints;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** {@code withMonEndpoint}: {@code monEndpoint} as a block, in which Ceph's clients find a configuration and a key. */
public final class WithMonEndpointStep extends MonStep {
    private static final long serialVersionUID = 1L;

    private static final Argument<String> KEY = CredentialsMenu.argument(
                    "cephCredentialsId",
                    "Ceph key",
                    StandardUsernamePasswordCredentials.class,
                    StringCredentials.class,
                    FileCredentials.class)
            .neverEmpty();
    private static final Argument<String> USER = Argument.text("cephUser", "Ceph user");

    private @Nullable String cephCredentialsId;
    private @Nullable String cephUser;

    public WithMonEndpointStep(@Nullable List<String> mons) {
        super(mons);
    }

    @DataBoundConstructor
    public WithMonEndpointStep(@Nullable Object mons) {
        super(mons);
    }

    public @Nullable String getCephCredentialsId() {
        return cephCredentialsId;
    }

    @DataBoundSetter
    public void setCephCredentialsId(@Nullable String cephCredentialsId) {
        this.cephCredentialsId = Util.fixEmptyAndTrim(cephCredentialsId);
    }

    public @Nullable String getCephUser() {
        return cephUser;
    }

    @DataBoundSetter
    public void setCephUser(@Nullable String cephUser) {
        this.cephUser = Util.fixEmptyAndTrim(cephUser);
    }

    @Override
    public StepExecution start(StepContext context) {
        return new BindingExecution(this, context);
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        StandardCredentials key = BuildCredentials.find(build, KEY, "").orElse(null);
        CephKeyring keyring = key == null ? null : keyring(key, build);
        MonEndpoints endpoints = expose(build, MonArguments.request(build));
        EndpointAction.record(build, endpoints);
        Binding binding =
                new Binding().variables(variables(endpoints)).file("CEPH_CONF", "ceph.conf", endpoints.cephConf());
        if (keyring != null) {
            String arguments = build.environment().getOrDefault("CEPH_ARGS", "") + " --id " + keyring.user();
            binding.variables(Map.of("CEPH_ARGS", arguments.strip()))
                    .file("CEPH_KEYRING", "keyring", keyring.fileContent())
                    .mask(keyring.key());
        }
        return StepResult.of(binding);
    }

    private static CephKeyring keyring(StandardCredentials credentials, Build build) throws IOException {
        String user = credentials instanceof StandardUsernamePasswordCredentials login ? login.getUsername() : "admin";
        return new CephKeyring(build.find(USER).orElse(user), BuildCredentials.secretOf(credentials));
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "withMonEndpoint";
        }

        @Override
        public String getDisplayName() {
            return "Run a block with a configuration and a keyring for Ceph";
        }

        @Override
        public Form form() {
            return MonArguments.FORM.then(KEY, USER);
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
