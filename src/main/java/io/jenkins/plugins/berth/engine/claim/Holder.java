package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import java.io.Serializable;
import java.util.Optional;

/**
 * Who has or wants hosts.
 *
 * @param id the same for a holder that asks again, and different for any other
 * @param name what others are shown
 */
public record Holder(Kind kind, String id, String name) implements Serializable {
    /** Tells how to find out whether the holder still exists. */
    public enum Kind {
        PROCESS,
        POD,
        BUILD
    }

    static Holder ofPod(ObjectRef pod, String uid) {
        return new Holder(Kind.POD, pod.namespace() + "/" + pod.name() + "/" + uid, pod.name());
    }

    Optional<ObjectRef> pod() {
        String[] parts = id.split("/", -1);
        return kind == Kind.POD && parts.length == 3
                ? Optional.of(new ObjectRef("v1", "Pod", parts[0], parts[1]))
                : Optional.empty();
    }

    String podUid() {
        return id.substring(id.lastIndexOf('/') + 1);
    }
}
