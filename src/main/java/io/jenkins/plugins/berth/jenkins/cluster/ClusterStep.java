package io.jenkins.plugins.berth.jenkins.cluster;

import hudson.Util;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.jenkins.execution.AgentStep;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/**
 * A step that talks to a cluster, with the arguments that say which. Its descriptor extends {@link
 * ClusterStepDescriptor}, and its form includes {@code cluster.jelly}.
 */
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

    /** The credentials' ID is not expanded: the look-up itself resolves a credentials parameter, with its user's rights. */
    protected final ClusterChoice clusterChoice(Build build) {
        return new ClusterChoice(
                given("kubeCluster", kubeCluster, build),
                Util.fixNull(credentialsId),
                given("serverUrl", serverUrl, build),
                Util.fixNull(caCertificate),
                given("kubeContext", kubeContext, build));
    }

    /** Looks the credentials up. Connect inside the work that is sent to the agent. */
    protected final Connection connection(Build build) throws IOException {
        return clusterChoice(build).connectionFor(build);
    }

    /** The step's namespace, or else the named cluster's, or else that of the kubeconfig or service account. */
    protected final String namespace(Build build, Connection connection) throws IOException, InterruptedException {
        String chosen = given("namespace", namespace, build);
        if (chosen.isEmpty() && kubeCluster != null) {
            chosen = Util.fixNull(BerthConfiguration.get()
                    .cluster(clusterChoice(build).name())
                    .getNamespace());
        }
        return chosen.isEmpty() ? build.onAgent(new DefaultNamespace(connection)) : chosen;
    }

    private static String given(String argument, @Nullable String value, Build build) {
        String expanded = build.expand(value);
        if (value != null && expanded.isBlank()) {
            throw new BerthException(ClusterStepDescriptor.emptyArgument(argument));
        }
        return expanded;
    }
}
