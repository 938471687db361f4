package io.jenkins.plugins.berth.jenkins.endpoint;

import com.cloudbees.plugins.credentials.common.StandardCredentials;
import com.cloudbees.plugins.credentials.common.StandardUsernamePasswordCredentials;
import hudson.Extension;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Item;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.engine.endpoint.CephKeyring;
import io.jenkins.plugins.berth.engine.endpoint.MonEndpoints;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.cluster.CredentialsMenu;
import io.jenkins.plugins.berth.jenkins.execution.Binding;
import io.jenkins.plugins.berth.jenkins.execution.BindingExecution;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.AncestorInPath;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** {@code withMonEndpoint}: {@code monEndpoint} as a block, in which Ceph's clients find a configuration and a key. */
public final class WithMonEndpointStep extends MonStep {
    private static final long serialVersionUID = 1L;

    private @Nullable String cephCredentialsId;
    private @Nullable String cephUser;

    @DataBoundConstructor
    public WithMonEndpointStep(@Nullable List<String> mons) {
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
        CephKeyring keyring =
                cephCredentialsId == null ? null : keyring(BuildCredentials.find(build.run(), cephCredentialsId));
        MonEndpoints endpoints = expose(build, request(build));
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

    private CephKeyring keyring(StandardCredentials credentials) throws IOException {
        String user = credentials instanceof StandardUsernamePasswordCredentials login ? login.getUsername() : "admin";
        return new CephKeyring(cephUser == null ? user : cephUser, BuildCredentials.secretOf(credentials));
    }

    @Extension
    public static final class DescriptorImpl extends MonDescriptor {
        @Override
        public String getFunctionName() {
            return "withMonEndpoint";
        }

        @Override
        public String getDisplayName() {
            return "Run a block with a configuration and a keyring for Ceph";
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of(Run.class, TaskListener.class, FilePath.class);
        }

        @Override
        public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
            refuseEmpty(arguments, "cephCredentialsId");
            return super.customInstantiate(arguments);
        }

        @POST
        public ListBoxModel doFillCephCredentialsIdItems(
                @AncestorInPath @Nullable Item item, @QueryParameter @Nullable String cephCredentialsId) {
            return CredentialsMenu.of(
                    item, cephCredentialsId, StandardUsernamePasswordCredentials.class, StringCredentials.class);
        }
    }
}
