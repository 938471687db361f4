package io.jenkins.plugins.berth.jenkins.cluster;

import hudson.Util;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.jenkins.execution.AgentStep;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** A step that holds the {@link ClusterArguments}. Its descriptor extends {@link ClusterStepDescriptor}. */
public abstract class ClusterStep extends AgentStep {
    private static final long serialVersionUID = 1L;

    private @Nullable String kubeCluster;
    private @Nullable String credentialsId;
    private @Nullable String serverUrl;
    private @Nullable String caCertificate;
    private @Nullable String kubeContext;
    private @Nullable String namespace;

    public @Nullable String getKubeCluster() {
        return kubeCluster;
    }

    @DataBoundSetter
    public void setKubeCluster(@Nullable String kubeCluster) {
        this.kubeCluster = Util.fixEmptyAndTrim(kubeCluster);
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
        this.caCertificate = Util.fixEmpty(caCertificate);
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

    protected final ClusterChoice clusterChoice(Build build) {
        return ClusterArguments.choice(build);
    }

    /** See {@link ClusterArguments#connection}. */
    protected final Connection connection(Build build) throws IOException {
        return ClusterArguments.connection(build);
    }

    /** See {@link ClusterArguments#namespace}. */
    protected final String namespace(Build build, Connection connection) throws IOException, InterruptedException {
        return ClusterArguments.namespace(build, connection);
    }
}
