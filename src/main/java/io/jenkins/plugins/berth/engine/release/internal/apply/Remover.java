package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.KindOrder;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.FailureCollector;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldOwners;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveReader;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Deletes a release's objects, but none that is marked to be kept, is a CRD, or has passed to another owner. */
public record Remover(KindCatalog catalog, LiveReader reader, Waits waits, Ownership ownership, Events events) {

    /** What is there of the objects, in the order of deletion. */
    public record Removal(List<ObjectId> doomed, List<ObjectId> kept, LiveObjects live) {}

    /** The caller says how much of the live objects it needs. */
    public Removal survey(List<ObjectId> ids, Function<List<ObjectId>, LiveObjects> read) {
        List<ObjectId> served = ids.stream()
                .flatMap(id -> catalog.current(id).stream())
                .sorted(Comparator.comparing(ObjectId::kind, KindOrder.UNINSTALL))
                .toList();
        LiveObjects live = read.apply(served);
        List<ObjectId> doomed = new ArrayList<>();
        List<ObjectId> kept = new ArrayList<>();
        for (ObjectId id : served) {
            live.find(id).ifPresent(found -> {
                Optional<String> reason = reasonToKeep(id, found);
                reason.ifPresent(why -> events.progress("Keeping " + id + ": " + why));
                (reason.isPresent() ? kept : doomed).add(id);
            });
        }
        return new Removal(doomed, kept, live);
    }

    public Removal survey(List<ObjectId> ids) {
        return survey(ids, reader::metadataOf);
    }

    /** Tries every object, and throws all the errors at the end. */
    public void delete(Removal removal, DeleteOptions options) {
        Cluster cluster = waits.patientCluster();
        FailureCollector failures = new FailureCollector();
        for (List<ObjectId> kind : Applier.byKind(removal.doomed(), id -> id)) {
            failures.attempt(() -> Parallel.forEach(kind, id -> {
                String uid = Tree.of(removal.live().find(id).orElseThrow(), "metadata", "uid")
                        .string();
                cluster.delete(id.ref(), options.ifUid(uid));
            }));
        }
        failures.throwIfAny();
    }

    private Optional<String> reasonToKeep(ObjectId id, Map<String, Object> live) {
        if (Ownership.isKept(live)) {
            return Optional.of("its resource policy is keep");
        }
        if (Kind.DEFINITION.is(id)) {
            return Optional.of("deleting a CRD would delete all its objects");
        }
        // Rollbacks by early versions of Helm 3 left objects without the release's annotations.
        boolean ours = ownership.isOurs(live) || FieldOwners.includeHelm(live);
        return ownership
                .otherOwner(live)
                .map(owner -> "it now belongs to release " + owner)
                .or(() -> ours ? Optional.empty() : Optional.of("somebody else made it"));
    }
}
