package io.jenkins.plugins.berth.jenkins.cluster;

import hudson.Extension;
import hudson.Util;
import hudson.model.Describable;
import hudson.model.Descriptor;
import hudson.model.labels.LabelExpression;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.jenkins.argument.InlineCheck;
import java.io.IOException;
import jenkins.model.Jenkins;
import org.jenkinsci.Symbol;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** A cluster that jobs refer to by name. The name grants nothing: each job must be able to see the credentials. */
public final class NamedCluster implements Describable<NamedCluster> {
    private final String name;
    private @Nullable String credentialsId;
    private @Nullable String serverUrl;
    private @Nullable String caCertificate;
    private @Nullable String kubeContext;
    private @Nullable String namespace;
    private @Nullable String environment;
    private @Nullable String agentLabel;

    @DataBoundConstructor
    public NamedCluster(String name) {
        this.name = Util.fixNull(name).strip();
    }

    public String getName() {
        return name;
    }

    public @Nullable String getCredentialsId() {
        return credentialsId;
    }

    @DataBoundSetter
    public void setCredentialsId(@Nullable String credentialsId) {
        this.credentialsId = Util.fixEmptyAndTrim(credentialsId);
    }

    public @Nullable String getServerUrl() {
        return serverUrl;
    }

    @DataBoundSetter
    public void setServerUrl(@Nullable String serverUrl) {
        this.serverUrl = Util.fixEmptyAndTrim(serverUrl);
    }

    public @Nullable String getCaCertificate() {
        return caCertificate;
    }

    @DataBoundSetter
    public void setCaCertificate(@Nullable String caCertificate) {
        this.caCertificate = Util.fixEmptyAndTrim(caCertificate);
    }

    public @Nullable String getKubeContext() {
        return kubeContext;
    }

    @DataBoundSetter
    public void setKubeContext(@Nullable String kubeContext) {
        this.kubeContext = Util.fixEmptyAndTrim(kubeContext);
    }

    public @Nullable String getNamespace() {
        return namespace;
    }

    @DataBoundSetter
    public void setNamespace(@Nullable String namespace) {
        this.namespace = Util.fixEmptyAndTrim(namespace);
    }

    public @Nullable String getEnvironment() {
        return environment;
    }

    @DataBoundSetter
    public void setEnvironment(@Nullable String environment) {
        this.environment = Util.fixEmptyAndTrim(environment);
    }

    public @Nullable String getAgentLabel() {
        return agentLabel;
    }

    @DataBoundSetter
    public void setAgentLabel(@Nullable String agentLabel) {
        this.agentLabel = Util.fixEmptyAndTrim(agentLabel);
    }

    ClusterChoice choice() {
        return new ClusterChoice(
                "",
                Util.fixNull(credentialsId),
                Util.fixNull(serverUrl),
                Util.fixNull(caCertificate),
                Util.fixNull(kubeContext));
    }

    /** The form of one cluster in the system configuration. */
    @Extension
    @Symbol("berthCluster")
    public static final class DescriptorImpl extends Descriptor<NamedCluster> {
        @Override
        public String getDisplayName() {
            return "Cluster";
        }

        /** The other names are those of the other clusters in the form, one a line. */
        @POST
        public FormValidation doCheckName(@QueryParameter String value, @QueryParameter @Nullable String otherNames) {
            return !value.isBlank() && Util.fixNull(otherNames).lines().anyMatch(value.strip()::equals)
                    ? FormValidation.error(
                            "Another cluster has this name. Builds can use neither until one is renamed.")
                    : FormValidation.validateRequired(value);
        }

        @POST
        public ListBoxModel doFillCredentialsIdItems(@QueryParameter @Nullable String credentialsId) {
            return CredentialsMenu.of(null, credentialsId, FileCredentials.class, StringCredentials.class);
        }

        @POST
        public FormValidation doCheckNamespace(@QueryParameter String value) {
            return InlineCheck.of(ClusterArguments.NAMESPACE, value, null);
        }

        @POST
        public FormValidation doCheckServerUrl(@QueryParameter String value) {
            return ClusterArguments.checkServer(value);
        }

        @POST
        public FormValidation doCheckCaCertificate(@QueryParameter String value) {
            return ClusterArguments.checkAuthority(value);
        }

        @POST
        public FormValidation doCheckAgentLabel(@QueryParameter String value) {
            return Jenkins.get().hasPermission(Jenkins.ADMINISTER)
                    ? LabelExpression.validate(value)
                    : FormValidation.ok();
        }

        @POST
        public FormValidation doTestConnection(
                @QueryParameter(fixEmpty = true) @Nullable String credentialsId,
                @QueryParameter(fixEmpty = true) @Nullable String serverUrl,
                @QueryParameter(fixEmpty = true) @Nullable String caCertificate,
                @QueryParameter(fixEmpty = true) @Nullable String kubeContext,
                @QueryParameter(fixEmpty = true) @Nullable String namespace)
                throws IOException {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            NamedCluster typed = new NamedCluster("");
            typed.setCredentialsId(credentialsId);
            typed.setServerUrl(serverUrl);
            typed.setCaCertificate(caCertificate);
            typed.setKubeContext(kubeContext);
            typed.setNamespace(namespace);
            return ConnectionCheck.of(typed);
        }
    }
}
