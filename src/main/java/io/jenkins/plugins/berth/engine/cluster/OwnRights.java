package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks the server who a connection is, and what it may do. Kubernetes lets every user ask both. */
public final class OwnRights {

    private final Cluster cluster;

    public OwnRights(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Empty if the server does not say, as before Kubernetes 1.28. */
    public Optional<String> user() {
        try {
            Map<String, Object> review = cluster.create(Map.of(
                    "apiVersion", "authentication.k8s.io/v1", "kind", "SelfSubjectReview", "metadata", Map.of()));
            return Tree.of(review, "status", "userInfo", "username").nonEmptyString();
        } catch (UnknownKindException e) {
            return Optional.empty();
        }
    }

    /** Those of the verbs that are not allowed on every object of a resource in the namespace. */
    public List<String> denied(String namespace, String group, String resource, List<String> verbs) {
        return verbs.stream()
                .filter(verb ->
                        !allows(Map.of("namespace", namespace, "group", group, "resource", resource, "verb", verb)))
                .toList();
    }

    private boolean allows(Map<String, String> attributes) {
        Map<String, Object> review = cluster.create(Map.of(
                "apiVersion",
                "authorization.k8s.io/v1",
                "kind",
                "SelfSubjectAccessReview",
                "metadata",
                Map.of(),
                "spec",
                Map.of("resourceAttributes", attributes)));
        return Tree.of(review, "status", "allowed").isTrue();
    }
}
