package io.jenkins.plugins.berth.jenkins.cluster;

import com.cloudbees.plugins.credentials.CredentialsMatchers;
import com.cloudbees.plugins.credentials.CredentialsProvider;
import com.cloudbees.plugins.credentials.common.StandardCredentials;
import com.cloudbees.plugins.credentials.domains.DomainRequirement;
import com.cloudbees.plugins.credentials.domains.URIRequirementBuilder;
import hudson.model.Item;
import hudson.security.ACL;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.EngineVariables;
import io.jenkins.plugins.berth.jenkins.execution.OnAgent;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Which cluster a step was pointed at, and with which credentials. It holds no secret, and is a plain class so that a
 * build record can keep it. A part that was not given is the empty string.
 */
@Restricted(NoExternalUse.class)
public final class ClusterChoice implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final String credentialsId;
    private final String serverUrl;
    private final String caCertificate;
    private final String context;

    /** @param name of a {@link NamedCluster}, which gives the parts that are empty here */
    public ClusterChoice(String name, String credentialsId, String serverUrl, String caCertificate, String context) {
        this.name = name;
        this.credentialsId = credentialsId;
        this.serverUrl = serverUrl;
        this.caCertificate = caCertificate;
        this.context = context;
    }

    public String name() {
        return name;
    }

    public String credentialsId() {
        return credentialsId;
    }

    public String serverUrl() {
        return serverUrl;
    }

    public String caCertificate() {
        return caCertificate;
    }

    public String context() {
        return context;
    }

    /** Whether nothing was chosen, which leaves the agent's own identity. */
    public boolean isEmpty() {
        return (name + credentialsId + serverUrl + caCertificate + context).isEmpty();
    }

    /** The label of the agents on which the pages reach the cluster; empty if they do so from the controller. */
    public String agentLabel() {
        return ofNamedCluster(NamedCluster::getAgentLabel);
    }

    /** The named cluster's default namespace, or empty. */
    public String namedNamespace() {
        return ofNamedCluster(NamedCluster::getNamespace);
    }

    private String ofNamedCluster(Function<NamedCluster, @Nullable String> property) {
        return BerthConfiguration.get().getClusters().stream()
                .filter(cluster -> !name.isEmpty() && cluster.getName().equals(name))
                .findFirst()
                .map(property)
                .orElse("");
    }

    /** For use where the build runs. */
    public Connection connectionFor(Build build) throws IOException {
        return builderFor(build).build();
    }

    /** The same, with the variables that have a say. */
    public Connection connectionFor(Build build, HelmVariables variables) throws IOException {
        return builderFor(build).helmVariables(variables.honoured()).build();
    }

    private Connection.Builder builderFor(Build build) throws IOException {
        ClusterChoice whole = whole();
        if (!whole.credentialsId.isEmpty()) {
            Connection.Builder connection =
                    whole.using(BuildCredentials.find(build.run(), whole.credentialsId, whole.serverUrl));
            return build.isOnController() ? onController(connection) : onAgent(connection, build);
        }
        if (build.isOnController()) {
            throw refusal(
                    "builds may not use the controller's own kubeconfig or service account",
                    Remedy.of(
                            "give {} or {}, or run this step on an agent",
                            UserOption.CLUSTER_CREDENTIALS,
                            UserOption.CLUSTER_NAME));
        }
        return onAgent(Connection.ambient(Map.of()), build).context(whole.context);
    }

    /**
     * For use on the controller outside a build, with the credentials that the job's builds would find, or Jenkins
     * itself if there is no job. The caller checks the user's permission.
     */
    public Connection connectionOnController(@Nullable Item job) throws IOException {
        ClusterChoice whole = whole();
        if (whole.credentialsId.isEmpty()) {
            throw new BerthException(
                    "this cluster is reached with an agent's own identity, which the controller lacks");
        }
        return onController(whole.using(whole.credentialsOf(job))).build();
    }

    /** As {@link #connectionOnController}, but for an agent, where a kubeconfig may name files and programs. */
    public Connection connectionOnAgent(Item job, OnAgent agent) throws IOException {
        ClusterChoice whole = whole();
        Connection.Builder connection = whole.credentialsId.isEmpty()
                ? Connection.ambient(Map.of()).context(whole.context)
                : whole.using(whole.credentialsOf(job));
        return connection
                .environment(agent.variables())
                .workingDirectory(agent.directory())
                .build();
    }

    private StandardCredentials credentialsOf(@Nullable Item job) {
        List<DomainRequirement> domain =
                URIRequirementBuilder.fromUri(serverUrl).build();
        StandardCredentials found = CredentialsMatchers.firstOrNull(
                job == null
                        ? CredentialsProvider.lookupCredentialsInItemGroup(
                                StandardCredentials.class, Jenkins.get(), ACL.SYSTEM2, domain)
                        : CredentialsProvider.lookupCredentialsInItem(
                                StandardCredentials.class, job, CredentialsMenu.identityOf(job), domain),
                CredentialsMatchers.withId(credentialsId));
        if (found == null) {
            throw BuildCredentials.missing(credentialsId, job == null ? "Jenkins" : job.getFullName());
        }
        return job == null ? found : CredentialsProvider.track(job, found);
    }

    private static Connection.Builder onController(Connection.Builder connection) {
        return connection.restricted().environment(EngineVariables.ofJenkinsProxy());
    }

    private static Connection.Builder onAgent(Connection.Builder connection, Build build) {
        return connection
                .environment(build.engineVariables())
                .workingDirectory(Objects.requireNonNull(build.workspace()).getRemote());
    }

    /** With what the named cluster says filled in. */
    private ClusterChoice whole() {
        boolean addressed = !serverUrl.isEmpty() || !caCertificate.isEmpty();
        if (name.isEmpty()) {
            if (addressed && credentialsId.isEmpty()) {
                throw refusal(
                        "a server's address or certificate authority needs credentials",
                        Remedy.of("give {} too", UserOption.CLUSTER_CREDENTIALS));
            }
            return this;
        }
        if (addressed) {
            throw refusal(
                    "a named cluster has an address and a certificate authority of its own",
                    Remedy.of(
                            "give either {}, or {} and {}",
                            UserOption.CLUSTER_NAME,
                            UserOption.CLUSTER_SERVER,
                            UserOption.CLUSTER_AUTHORITY));
        }
        ClusterChoice named = BerthConfiguration.get().cluster(name).choice();
        return new ClusterChoice(
                        "",
                        credentialsId.isEmpty() ? named.credentialsId : credentialsId,
                        named.serverUrl,
                        named.caCertificate,
                        context.isEmpty() ? named.context : context)
                .whole();
    }

    private Connection.Builder using(StandardCredentials credentials) throws IOException {
        if (!(credentials instanceof FileCredentials || credentials instanceof StringCredentials)) {
            throw BuildCredentials.wrongKind(credentials, "a secret file or a secret text");
        }
        String secret = BuildCredentials.secretOf(credentials);
        if (credentials instanceof StringCredentials && serverUrl.isEmpty()) {
            requireKubeconfig(secret.strip(), credentials.getId());
        }
        Connection.Builder connection = credentials instanceof StringCredentials && !serverUrl.isEmpty()
                ? Connection.server(serverUrl).token(secret.strip())
                : Connection.kubeconfigText(secret).server(serverUrl).context(context);
        return connection.certificateAuthority(caCertificate);
    }

    /** The two mistakes that a secret text invites, which a parser's message would not explain. */
    private static void requireKubeconfig(String secret, String id) {
        if (secret.matches("[^\\s{]*")) {
            throw refusal(
                    "the secret text \"" + id + "\" is not a kubeconfig",
                    Remedy.of("if it is a token, also give {}", UserOption.CLUSTER_SERVER));
        }
        if (secret.lines().count() == 1 && !secret.startsWith("{")) {
            throw new BerthException("the kubeconfig in the secret text \"" + id
                    + "\" has lost its line breaks; upload it as a secret file instead");
        }
    }

    private static BerthException refusal(String problem, Remedy remedy) {
        return new BerthException(Failure.of(Failure.Reason.OTHER, problem).remediedBy(remedy));
    }
}
