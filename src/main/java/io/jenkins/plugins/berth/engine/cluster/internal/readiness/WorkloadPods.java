package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.NotReadyException;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the pods of a workload, by adding what it needs to a watch. What it may not see counts as nothing. */
public final class WorkloadPods {
    private final Watch watch;
    private final Events events;
    private final Set<Query> denied = new HashSet<>();

    public WorkloadPods(Watch watch, Events events) {
        this.watch = watch;
        this.events = events;
    }

    /** Init containers first, as they run. */
    static List<Tree> containers(Map<String, Object> pod) {
        return Stream.of("initContainerStatuses", "containerStatuses")
                .flatMap(list -> Tree.of(pod, "status", list).items().stream())
                .toList();
    }

    /** Only pods made from the current template: an old pod's crash loop may be what this change mends. */
    List<Map<String, Object>> current(Map<String, Object> workload) {
        Tree object = new Tree(workload);
        String type = HealthRules.typeOf(ObjectRef.of(workload));
        long generation = object.at("metadata", "generation").number(0);
        if (type.startsWith("apps/")
                && object.at("status", "observedGeneration").number(0) < generation) {
            return List.of();
        }
        return switch (type) {
            case "apps/Deployment" ->
                replicaSets(workload)
                        .filter(set -> revision(set).equals(revision(workload)))
                        .flatMap(set -> ownedPods(set).stream())
                        .toList();
            case "apps/StatefulSet" ->
                labelled(workload, "controller-revision-hash", object.at("status", "updateRevision"));
            case "apps/DaemonSet" ->
                labelled(
                        workload,
                        "pod-template-generation",
                        object.at("metadata", "annotations", "deprecated.daemonset.template.generation"));
            default -> all(workload);
        };
    }

    List<Map<String, Object>> all(Map<String, Object> workload) {
        return switch (HealthRules.typeOf(ObjectRef.of(workload))) {
            case "/Pod" -> List.of(workload);
            case "apps/Deployment" ->
                replicaSets(workload).flatMap(set -> ownedPods(set).stream()).toList();
            case "apps/StatefulSet", "apps/DaemonSet", "apps/ReplicaSet", "/ReplicationController", "batch/Job" ->
                ownedPods(workload);
            default -> List.of();
        };
    }

    List<Map<String, Object>> mountFailures(Map<String, Object> pod) {
        return visible(Query.of("v1", "Event").in(ObjectRef.of(pod).namespace()).where("reason=FailedMount")).stream()
                .filter(event -> Tree.of(event, "involvedObject", "uid").equals(Tree.of(pod, "metadata", "uid")))
                .toList();
    }

    boolean areAnyTerminating(String namespace) {
        return visible(Query.of("v1", "Pod").in(namespace)).stream()
                .anyMatch(pod -> Tree.of(pod, "metadata", "deletionTimestamp").exists());
    }

    /** Something that a pod refers to. */
    Optional<Map<String, Object>> find(ObjectRef object) {
        return visible(Query.of(object)).stream().findFirst();
    }

    /** Not seeing a restart must not pass for there being none. */
    void requireVisible() {
        for (Query query : denied) {
            if (query.kind().equals("Pod") || query.kind().equals("ReplicaSet")) {
                throw new NotReadyException(
                        "cannot tell whether containers restart without permission to list and watch " + query);
            }
        }
    }

    private List<Map<String, Object>> labelled(Map<String, Object> workload, String label, Tree value) {
        return ownedPods(workload).stream()
                .filter(pod -> Tree.of(pod, "metadata", "labels", label).equals(value))
                .toList();
    }

    private static Tree revision(Map<String, Object> object) {
        return Tree.of(object, "metadata", "annotations", "deployment.kubernetes.io/revision");
    }

    private Stream<Map<String, Object>> replicaSets(Map<String, Object> deployment) {
        return ownedBy(deployment, Query.of("apps/v1", "ReplicaSet").metadataOnly());
    }

    private List<Map<String, Object>> ownedPods(Map<String, Object> owner) {
        return ownedBy(owner, Query.of("v1", "Pod"))
                .filter(pod -> !Tree.of(pod, "metadata", "deletionTimestamp").exists())
                .toList();
    }

    private Stream<Map<String, Object>> ownedBy(Map<String, Object> owner, Query kind) {
        Tree uid = Tree.of(owner, "metadata", "uid");
        return visible(kind.in(ObjectRef.of(owner).namespace())).stream()
                .filter(object -> Tree.of(object, "metadata", "ownerReferences").items().stream()
                        .anyMatch(reference -> reference.at("uid").equals(uid)));
    }

    private List<Map<String, Object>> visible(Query query) {
        if (denied.contains(query)) {
            return List.of();
        }
        try {
            watch.addOptional(query);
            return watch.objects(query);
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
            denied.add(query);
            events.warning("no permission to list and watch " + query
                    + ", so a failing pod may be noticed only at the timeout");
            return List.of();
        }
    }
}
