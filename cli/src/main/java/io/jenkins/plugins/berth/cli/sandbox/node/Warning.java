package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** A Kubernetes event of type Warning. */
record Warning(String reason, String message) {
    void record(Map<String, Object> about, Cluster cluster, Instant now) {
        ObjectRef ref = ObjectRef.of(about);
        Map<String, Object> involved = Map.of(
                "apiVersion",
                ref.apiVersion(),
                "kind",
                ref.kind(),
                "namespace",
                ref.namespace(),
                "name",
                ref.name(),
                "uid",
                Tree.of(about, "metadata", "uid").string());
        Map<String, Object> event = new HashMap<>(Map.of("apiVersion", "v1", "kind", "Event", "type", "Warning"));
        event.put("metadata", Map.of("namespace", ref.namespace(), "generateName", ref.name() + "-"));
        event.put("involvedObject", involved);
        event.put("reason", reason);
        event.put("message", message);
        event.put("count", 1L);
        event.put("firstTimestamp", PodStatuses.timestamp(now));
        event.put("lastTimestamp", PodStatuses.timestamp(now));
        event.put("source", Map.of("component", SimulatedNode.NAME));
        cluster.create(event);
    }
}
