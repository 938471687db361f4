package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A release's live objects and their pods, grouped as in {@code info.resources} of Helm's status. */
record LiveResources(Cluster cluster) {
    private static final Set<String> POD_OWNERS = Set.of("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job");

    Map<String, List<Object>> of(List<ObjectStatus> objects) {
        Map<String, List<Object>> groups = new TreeMap<>();
        for (ObjectStatus status : objects) {
            if (status.state() != ObjectStatus.State.MISSING && status.state() != ObjectStatus.State.UNKNOWN) {
                ObjectId id = status.object();
                cluster.get(new ObjectRef(id.apiVersion(), id.kind(), id.namespace(), id.name()))
                        .ifPresent(live -> add(groups, live));
            }
        }
        return groups;
    }

    private void add(Map<String, List<Object>> groups, Map<String, Object> live) {
        ObjectRef ref = ObjectRef.of(live);
        String version = ref.apiVersion().substring(ref.apiVersion().indexOf('/') + 1);
        groups.computeIfAbsent(version + "/" + ref.kind(), key -> new ArrayList<>())
                .add(live);
        Map<String, String> selector =
                Tree.of(live, "spec", "selector", "matchLabels").stringMap();
        List<Map<String, Object>> pods = POD_OWNERS.contains(ref.kind()) && !selector.isEmpty()
                ? visible(Query.of("v1", "Pod").in(ref.namespace()).labelled(selector))
                : List.of();
        if (!pods.isEmpty()) {
            groups.computeIfAbsent("v1/Pod(related)", key -> new ArrayList<>())
                    .add(new TreeMap<>(
                            Map.of("apiVersion", "v1", "kind", "PodList", "metadata", Map.of(), "items", pods)));
        }
    }

    private List<Map<String, Object>> visible(Query query) {
        try {
            return cluster.list(query);
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return List.of();
            }
            throw e;
        }
    }
}
