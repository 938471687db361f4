package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Makes a volume, which stores nothing, for each claim, so that waiting for a chart with storage can end. */
record Volumes(Cluster cluster) implements Simulation {
    @Override
    public Duration advance(Map<String, Object> claim) {
        if (!Tree.of(claim, "spec", "volumeName").exists()
                && !Tree.of(claim, "metadata", "deletionTimestamp").exists()) {
            cluster.apply(volumeFor(claim), SimulatedNode.WRITER.forced());
        }
        return Annotations.NEVER;
    }

    @Override
    public void forget(Map<String, Object> deleted) {
        cluster.delete(ObjectRef.of(volumeFor(deleted)));
    }

    private static Map<String, Object> volumeFor(Map<String, Object> claim) {
        ObjectRef ref = ObjectRef.of(claim);
        String uid = Tree.of(claim, "metadata", "uid").string();
        Tree wanted = Tree.of(claim, "spec");
        Map<String, Object> spec = new HashMap<>();
        spec.put("capacity", wanted.at("resources", "requests").map());
        spec.put("accessModes", wanted.at("accessModes").list());
        spec.put("volumeMode", wanted.at("volumeMode").string());
        spec.put("storageClassName", wanted.at("storageClassName").string());
        spec.put("csi", Map.of("driver", "sandbox.berth.jenkins.io", "volumeHandle", uid));
        spec.put("claimRef", Map.of("namespace", ref.namespace(), "name", ref.name(), "uid", uid));
        return Map.of(
                "apiVersion", "v1", "kind", "PersistentVolume", "metadata", Map.of("name", "pvc-" + uid), "spec", spec);
    }
}
