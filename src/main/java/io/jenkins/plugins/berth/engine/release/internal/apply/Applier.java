package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.ObjectStates;
import io.jenkins.plugins.berth.engine.release.internal.object.Rejections;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Applies objects kind by kind, and those of one kind side by side. */
public record Applier(Waits waits) {
    /** Returns each object's state in the server's answer. The live objects must have been read whole. */
    public List<ObjectStatus> apply(List<ReleaseObject> objects, LiveObjects live, ApplyTerms terms) {
        return apply(objects, live, terms, Set.of());
    }

    /** The same, but writes none of those that are known to be settled. */
    public List<ObjectStatus> apply(
            List<ReleaseObject> objects, LiveObjects live, ApplyTerms terms, Set<ObjectId> settled) {
        Cluster cluster = waits.patientCluster();
        List<ObjectStatus> applied = new ArrayList<>();
        for (List<ReleaseObject> kind : Kind.runs(objects, ReleaseObject::id)) {
            applied.addAll(Parallel.map(
                    kind,
                    object -> settled.contains(object.id())
                            ? ObjectStates.of(object.id(), live.orEmpty(object.id()))
                            : apply(cluster, object, live.orEmpty(object.id()), terms)));
            if (Kind.DEFINITION.is(kind.get(0).id())) {
                waits.untilEstablished(
                        kind.stream().map(object -> object.id().ref()).toList());
            }
        }
        return applied;
    }

    /** What the object would become. Throws the server's refusal as it came. */
    public Map<String, Object> dryRun(ReleaseObject object, Map<String, Object> live, ApplyTerms terms) {
        return new ObjectWrite(object, live, terms).send(waits.cluster(), ObjectWrite.Mode.DRY_RUN);
    }

    private static ObjectStatus apply(
            Cluster cluster, ReleaseObject object, Map<String, Object> live, ApplyTerms terms) {
        try {
            return ObjectStates.of(
                    object.id(), new ObjectWrite(object, live, terms).send(cluster, ObjectWrite.Mode.REAL));
        } catch (ApiException e) {
            throw Rejections.explained(object, live, e);
        }
    }
}
