package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.ApiResource;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the hooks that run before a revision's objects are applied could do to the cluster. */
record HookPowers(Cluster cluster, KindCatalog catalog, List<ReleaseObject> hooks) {
    /** Whether one of them may change or delete such an object, as charts do to get round an immutable field. */
    boolean mayChange(ObjectId id) {
        return hooks.stream().filter(hook -> Kind.runsOnce(hook.id())).anyMatch(hook -> {
            Tree pod = Tree.of(hook.body(), "spec");
            pod = Kind.JOB.is(hook.id()) ? pod.at("template", "spec") : pod;
            String account = pod.at("serviceAccountName")
                    .nonEmptyString()
                    .orElse(pod.at("serviceAccount").string("default"));
            return isBoundByAHook(account)
                    || Stream.of("patch", "delete", "update")
                            .anyMatch(verb -> isAllowed(hook.id().namespace(), account, verb, id));
        });
    }

    private boolean isBoundByAHook(String account) {
        return hooks.stream()
                .filter(hook -> hook.id().kind().endsWith("RoleBinding"))
                .flatMap(binding -> Tree.of(binding.body(), "subjects").items().stream())
                .anyMatch(subject -> subject.at("name").string().equals(account));
    }

    private boolean isAllowed(String home, String account, String verb, ObjectId id) {
        Optional<ApiResource> resource = cluster.discovery().find(id.apiVersion(), id.kind());
        Map<String, Object> spec = Map.of(
                "user", "system:serviceaccount:" + home + ":" + account,
                "groups", List.of("system:serviceaccounts", "system:serviceaccounts:" + home, "system:authenticated"),
                "resourceAttributes",
                        Map.of(
                                "verb",
                                verb,
                                "group",
                                id.ref().group(),
                                "resource",
                                resource.map(ApiResource::plural).orElse(""),
                                "namespace",
                                id.namespace(),
                                "name",
                                id.name()));
        try {
            Map<String, Object> review = Map.of(
                    "apiVersion",
                    "authorization.k8s.io/v1",
                    "kind",
                    id.namespace().isEmpty() ? "SubjectAccessReview" : "LocalSubjectAccessReview",
                    "metadata",
                    id.namespace().isEmpty() ? Map.of() : Map.of("namespace", id.namespace()),
                    "spec",
                    spec);
            return Tree.of(cluster.create(review), "status", "allowed").isTrue();
        } catch (ApiException e) {
            // We may not ask. A chart gives a hook an account of its own for a reason.
            return !account.equals("default");
        }
    }
}
