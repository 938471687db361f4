package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Health;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Readiness;
import io.jenkins.plugins.berth.engine.cluster.UnknownKindException;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Readiness for reports. */
public final class ObjectStates {
    private ObjectStates() {}

    public static ObjectStatus of(ObjectId id, Map<String, Object> live) {
        Health health = Health.of(live);
        ObjectStatus.State state =
                switch (health.state()) {
                    case READY -> ObjectStatus.State.READY;
                    case PENDING -> ObjectStatus.State.IN_PROGRESS;
                    case FAILED -> ObjectStatus.State.FAILED;
                };
        return new ObjectStatus(id, state, health.isReady() ? "" : health.detail());
    }

    /** Never fails and never retries: it also serves to describe a failure, which may be the cluster's. */
    static List<ObjectStatus> read(Cluster cluster, List<ReleaseObject> objects) {
        Cluster once = cluster.retryingUntil(Deadline.after(Duration.ZERO));
        Map<ObjectId, Map<String, Object>> unready = new ConcurrentHashMap<>();
        List<ObjectStatus> states = Parallel.map(objects, object -> read(once, object.id(), unready));
        Map<ObjectRef, String> faults = new Readiness(once, Events.NONE).podFaults(unready.values());
        return states.stream()
                .map(status -> Optional.ofNullable(unready.get(status.object()))
                        .map(live -> faults.get(ObjectRef.of(live)))
                        .map(fault -> new ObjectStatus(status.object(), status.state(), status.detail() + "; " + fault))
                        .orElse(status))
                .toList();
    }

    private static ObjectStatus read(Cluster cluster, ObjectId id, Map<ObjectId, Map<String, Object>> unready) {
        try {
            Optional<Map<String, Object>> found = cluster.get(id.ref());
            found.filter(live -> !Health.of(live).isReady()).ifPresent(live -> unready.put(id, live));
            return found.map(live -> of(id, live)).orElse(new ObjectStatus(id, ObjectStatus.State.MISSING, ""));
        } catch (UnknownKindException e) {
            return new ObjectStatus(id, ObjectStatus.State.MISSING, e.getMessage());
        } catch (ApiException | UnreachableException e) {
            return new ObjectStatus(id, ObjectStatus.State.UNKNOWN, e.getMessage());
        }
    }
}
