package io.jenkins.plugins.berth.jenkins.cluster;

import com.cloudbees.plugins.credentials.CredentialsProvider;
import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.common.StandardCredentials;
import com.cloudbees.plugins.credentials.domains.URIRequirementBuilder;
import hudson.security.ACL;
import hudson.util.FormValidation;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.OwnRights;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jenkins.model.Jenkins;

/** What <em>Test connection</em> says: as whom it connected, whether jobs can do the same, and what is not allowed. */
final class ConnectionCheck {

    private record Need(String group, String resource, String purpose, List<String> verbs) {}

    /** What every deployment needs, whatever its chart holds. */
    private static final List<Need> NEEDS = List.of(
            new Need("", "secrets", "a release's history", List.of("get", "list", "create", "update", "delete")),
            new Need(
                    "coordination.k8s.io",
                    "leases",
                    "taking turns",
                    List.of("get", "list", "watch", "create", "patch", "delete")),
            new Need("", "pods", "saying why a wait fails", List.of("list", "watch")),
            new Need("", "events", "saying why a wait fails", List.of("list", "watch")));

    private ConnectionCheck() {}

    static FormValidation of(NamedCluster named) throws IOException {
        try (Cluster cluster = Cluster.connect(named.choice().connectionOnController(null))) {
            String version = cluster.discovery().serverVersion();
            OwnRights rights = new OwnRights(cluster);
            String namespace = Objects.requireNonNullElseGet(named.getNamespace(), cluster::defaultNamespace);
            return FormValidation.aggregate(List.of(
                    FormValidation.ok("Connected to Kubernetes " + version
                            + rights.user().map(user -> " as " + user).orElse("") + "."),
                    scope(named.choice()),
                    rightsIn(namespace, rights)));
        } catch (BerthException e) {
            return FormValidation.error(e.failure().wordedFor(Face.FORM));
        }
    }

    private static FormValidation scope(ClusterChoice choice) {
        boolean global = CredentialsProvider.lookupCredentialsInItemGroup(
                        StandardCredentials.class,
                        Jenkins.get(),
                        ACL.SYSTEM2,
                        URIRequirementBuilder.fromUri(choice.serverUrl()).build())
                .stream()
                .anyMatch(found ->
                        found.getId().equals(choice.credentialsId()) && found.getScope() != CredentialsScope.SYSTEM);
        return global
                ? FormValidation.ok("Jobs can use these credentials.")
                : FormValidation.error("No job can use these credentials, because their scope is System. Change it to"
                        + " Global, or store credentials with the same ID in the jobs' folder.");
    }

    private static FormValidation rightsIn(String namespace, OwnRights rights) {
        List<String> lacking = new ArrayList<>();
        for (Need need : NEEDS) {
            List<String> denied = rights.denied(namespace, need.group, need.resource, need.verbs);
            if (!denied.isEmpty()) {
                lacking.add(String.join(", ", denied) + " " + need.resource + " (for " + need.purpose + ")");
            }
        }
        return lacking.isEmpty()
                ? FormValidation.ok("They may keep releases in namespace " + namespace
                        + ". Rights to a chart's own objects are checked when it is deployed.")
                : FormValidation.warning(
                        "In namespace " + namespace + " they may not: " + String.join("; ", lacking) + ".");
    }
}
