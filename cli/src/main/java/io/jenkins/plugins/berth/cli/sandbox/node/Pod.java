package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A pod as the cluster has it. */
record Pod(Map<String, Object> object) {
    /** One container of a pod's spec; {@code runsFirst} is true of an init container that is not a sidecar. */
    record Container(Tree spec, boolean runsFirst) {
        String name() {
            return spec.at("name").string();
        }

        String image() {
            return spec.at("image").string();
        }
    }

    ObjectRef ref() {
        return ObjectRef.of(object);
    }

    String uid() {
        return at("metadata", "uid").string();
    }

    String inKubeletsWords() {
        return ref().name() + "_" + ref().namespace() + "(" + uid() + ")";
    }

    Annotations annotations() {
        return new Annotations(object);
    }

    String restartPolicy() {
        return at("spec", "restartPolicy").string();
    }

    boolean isBeingDeleted() {
        return at("metadata", "deletionTimestamp").exists();
    }

    boolean hasEnded() {
        return List.of("Succeeded", "Failed").contains(at("status", "phase").string());
    }

    List<Container> initContainers() {
        return at("spec", "initContainers").items().stream()
                .map(spec -> new Container(spec, !spec.at("restartPolicy").exists()))
                .toList();
    }

    List<Container> containers() {
        return at("spec", "containers").items().stream()
                .map(spec -> new Container(spec, false))
                .toList();
    }

    /** In the order in which they start. */
    List<Container> allContainers() {
        return Stream.concat(initContainers().stream(), containers().stream()).toList();
    }

    /** Reads as absent if none has been reported. */
    Tree statusOf(String container) {
        return Stream.of("initContainerStatuses", "containerStatuses")
                .flatMap(list -> at("status", list).items().stream())
                .filter(status -> status.at("name").string().equals(container))
                .findFirst()
                .orElse(new Tree(null));
    }

    Pod withStatus(Map<String, Object> status) {
        Map<String, Object> changed = new HashMap<>(object);
        changed.put("status", status);
        return new Pod(changed);
    }

    Tree at(String... path) {
        return Tree.of(object, path);
    }
}
