package io.jenkins.plugins.berth.engine.release.internal.apply.remove;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.KindOrder;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.FailureCollector;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.object.Denials;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldManager;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveReader;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Deletes a release's objects, but only what the release made, and nothing that would take other things with it. */
public record Remover(KindCatalog catalog, LiveReader reader, Waits waits, Ownership ownership, Events events) {

    /** {@code adopted} has, by identity, what objects were before an adoption that is being undone. */
    public Removal survey(List<ObjectId> ids, Map<String, Map<String, Object>> adopted, Removal.Purpose purpose) {
        List<ObjectId> served = ids.stream()
                .flatMap(id -> catalog.current(id).stream())
                .sorted(Comparator.comparing(ObjectId::kind, KindOrder.UNINSTALL))
                .toList();
        LiveObjects live = reader.whole(served);
        List<ObjectId> doomed = new ArrayList<>();
        Map<ObjectId, Map<String, Object>> restored = new LinkedHashMap<>();
        Map<ObjectId, String> kept = new LinkedHashMap<>();
        for (ObjectId id : served) {
            live.find(id).ifPresent(found -> {
                Map<String, Object> before = adopted.get(id.identity());
                if (before != null && ownership.isOurs(found)) {
                    restored.put(id, Adoptions.restored(before, found));
                } else if (before != null) {
                    kept.put(id, "it was there before");
                } else {
                    reasonToKeep(id, found, purpose).ifPresentOrElse(why -> kept.put(id, why), () -> doomed.add(id));
                }
            });
        }
        Contents contents = new Contents(
                waits.cluster(),
                ownership.release(),
                doomed.stream().map(ObjectId::identity).collect(Collectors.toSet()));
        doomed.forEach(id -> contents.reasonToKeep(id, live.orEmpty(id)).ifPresent(why -> kept.put(id, why)));
        doomed.removeIf(kept::containsKey);
        return new Removal(doomed, restored, kept, live);
    }

    /** Tries to delete one object of each kind, by a dry run. */
    public void checkPermitted(Removal removal) {
        for (List<ObjectId> kind : Kind.runs(removal.doomed(), id -> id)) {
            try {
                waits.cluster().delete(kind.get(0).ref(), DeleteOptions.BACKGROUND.dryRun());
            } catch (ApiException e) {
                if (Denials.isByRole(e)) {
                    throw e.with(e.failure().concerning(kind.get(0)));
                }
            }
        }
    }

    /** Tries every object, and throws all the errors at the end. */
    public void carryOut(Removal removal, DeleteOptions options) {
        Cluster cluster = waits.patientCluster();
        FailureCollector failures = new FailureCollector();
        removal.kept().forEach((id, why) -> events.progress("Keeping " + id + ": " + why));
        removal.restored()
                .forEach((id, before) -> failures.attempt(() -> {
                    events.progress("Restoring " + id + ", which was there before");
                    Adoptions.restore(cluster, id, removal.live().orEmpty(id), before, events);
                }));
        for (List<ObjectId> kind : Kind.runs(removal.doomed(), id -> id)) {
            failures.attempt(() -> Parallel.forEach(
                    kind,
                    id -> cluster.delete(
                            id.ref(),
                            options.ifUid(Tree.of(removal.live().orEmpty(id), "metadata", "uid")
                                    .string()))));
        }
        failures.throwIfAny();
    }

    private Optional<String> reasonToKeep(ObjectId id, Map<String, Object> live, Removal.Purpose purpose) {
        if (Ownership.isKept(live)) {
            return Optional.of("its resource policy is keep");
        }
        if (Kind.DEFINITION.is(id)) {
            return Optional.of("deleting a CRD would delete all its objects");
        }
        if (purpose == Removal.Purpose.PRUNE && Kind.isNamespaceOf(ownership.release(), id)) {
            return Optional.of("it holds the release itself");
        }
        // Rollbacks by early versions of Helm 3 left objects without the release's annotations.
        boolean ours = ownership.isOurs(live) || FieldManager.of(live).stream().anyMatch(FieldManager::isHelm);
        return ownership
                .otherOwner(live)
                .map(owner -> "it now belongs to release " + owner)
                .or(() -> ours ? Optional.empty() : Optional.of("somebody else made it"));
    }
}
