package io.jenkins.plugins.berth.engine.warmup;

import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps what it is sent, by path, and checks nothing. That is enough of a cluster for one release of one chart. */
final class PracticeObjects {
    private static final String DISCOVERY =
            """
            /version: {gitVersion: v1.34.0}
            /api: {versions: [v1]}
            /apis: {groups: [{versions: [{groupVersion: apps/v1}]}]}
            /api/v1:
              resources:
              - {name: configmaps, kind: ConfigMap, namespaced: true}
              - {name: secrets, kind: Secret, namespaced: true}
              - {name: serviceaccounts, kind: ServiceAccount, namespaced: true}
              - {name: services, kind: Service, namespaced: true}
              - {name: pods, kind: Pod, namespaced: true}
            /apis/apps/v1:
              resources:
              - {name: deployments, kind: Deployment, namespaced: true}
              - {name: replicasets, kind: ReplicaSet, namespaced: true}
            """;
    private static final String ADDED =
            """
            metadata:
              uid: practice
              resourceVersion: "1"
              creationTimestamp: "2000-01-01T00:00:00Z"
              managedFields: [{manager: helm, operation: Apply, fieldsV1: {"f:metadata": {"f:labels": {}}}}]
            status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1}
            """;

    private final Map<String, Object> byPath = new TreeMap<>(Yaml.readMap(DISCOVERY, "discovery"));
    private final Map<String, Object> added = Yaml.readMap(ADDED, "additions");

    /** Empty for what is not there. */
    synchronized Optional<Map<String, Object>> answer(String method, String target, String body) {
        String path = target.split("\\?")[0];
        if (method.equals("GET")) {
            return target.contains("limit=") ? Optional.of(list(path)) : found(byPath.get(path));
        }
        if (method.equals("DELETE")) {
            return found(byPath.remove(path));
        }
        Map<String, Object> object = Json.readMap(body, "request");
        if (!object.containsKey("kind")) {
            return found(byPath.get(path));
        }
        Tree.mergeInto(object, Tree.copy(added));
        if (!target.contains("dryRun")) {
            byPath.put(method.equals("POST") ? path + "/" + ObjectRef.of(object).name() : path, object);
        }
        return Optional.of(object);
    }

    private Map<String, Object> list(String path) {
        List<Object> items = byPath.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(path + "/"))
                .map(Map.Entry::getValue)
                .toList();
        return Map.of("metadata", Map.of("resourceVersion", "1"), "items", items);
    }

    private static Optional<Map<String, Object>> found(@Nullable Object object) {
        return Optional.ofNullable(object).map(any -> Tree.of(any).map());
    }
}
