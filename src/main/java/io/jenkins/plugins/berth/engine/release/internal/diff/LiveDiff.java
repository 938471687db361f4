package io.jenkins.plugins.berth.engine.release.internal.diff;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.UnknownKindException;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.apply.Applier;
import io.jenkins.plugins.berth.engine.release.internal.apply.Preflight;
import io.jenkins.plugins.berth.engine.release.internal.apply.Remover;
import io.jenkins.plugins.berth.engine.release.internal.object.Denials;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldOwners;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveReader;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compares with the live cluster, having the server work out by dry runs what applying would make of each object. */
public record LiveDiff(
        Cluster cluster,
        KindCatalog catalog,
        LiveReader reader,
        Preflight preflight,
        Applier applier,
        Remover remover,
        Ownership ownership,
        Differ differ,
        Events events) {

    /** What a rollout of the target would change. Throws what the rollout would be refused or rejected for. */
    public ReleaseDiff plan(TargetRevision target) {
        List<ReleaseObject> objects = new ArrayList<>(target.definitions());
        LiveObjects definitions = reader.whole(ReleaseObject.ids(objects));
        LiveObjects live = reader.whole(ReleaseObject.ids(target.objects()));
        preflight.checkOwners(target, live);
        objects.addAll(target.objects());
        Map<String, Map<String, Object>> earlier = new HashMap<>();
        target.before().forEach(object -> earlier.put(object.id().identity(), object.body()));
        List<ObjectChange> changes = new ArrayList<>();
        Parallel.map(objects, object -> {
                    Optional<Map<String, Object>> definition = definitions.find(object.id());
                    if (definition.isPresent()) {
                        return differ.compare(object.id(), definition.get(), dryRun(object, Applier.AS_HELM.forced()));
                    }
                    return live.find(object.id())
                            .map(found -> change(
                                    object,
                                    found,
                                    earlier.getOrDefault(object.id().identity(), Map.of())))
                            .orElseGet(() -> creation(object));
                })
                .forEach(change -> change.ifPresent(changes::add));
        Remover.Removal removal = remover.survey(target.revision().details().leftovers(), reader::whole);
        for (ObjectId id : removal.doomed()) {
            Map<String, Object> body =
                    earlier.getOrDefault(id.identity(), removal.live().find(id).orElseThrow());
            differ.compare(id, body, null).ifPresent(changes::add);
        }
        return new ReleaseDiff(changes);
    }

    /** From what the revision set to what is there. Fields that it never set are not drift. */
    public ReleaseDiff drift(StoredRevision revision) {
        List<ReleaseObject> objects = catalog.objectsOf(revision.manifest());
        LiveObjects live = reader.whole(ReleaseObject.ids(objects));
        return new ReleaseDiff(Parallel.map(objects, object -> live.find(object.id())
                        .map(found -> drift(object, found))
                        .orElseGet(() -> differ.compare(object.id(), object.body(), null)))
                .stream()
                .flatMap(Optional::stream)
                .toList());
    }

    private Optional<ObjectChange> drift(ReleaseObject object, Map<String, Object> live) {
        ReleaseObject wanted = ownership.claim(object);
        try {
            return differ.compare(
                    object.id(),
                    cluster.apply(wanted.body(), Applier.AS_HELM.forced().dryRun()),
                    live);
        } catch (ApiException | UnknownKindException e) {
            // Somebody who may only read gets a plain comparison, as does an object that could not be put back.
            return differ.unmet(object.id(), MapEdits.without(wanted.body(), "apiVersion"), live);
        }
    }

    private Optional<ObjectChange> change(ReleaseObject object, Map<String, Object> live, Map<String, Object> earlier) {
        ReleaseObject wanted = ownership.claim(object);
        if (!catalog.isServed(object.id())) {
            return differ.compare(object.id(), earlier, object.body());
        }
        if (FieldOwners.needMigration(live)) {
            // A dry run cannot migrate the owners first, so it keeps the fields that the chart has dropped.
            Map<String, Object> result = dryRun(wanted, Applier.AS_HELM.forced());
            return differ.compare(object.id(), live, DroppedFields.remove(result, earlier, object.body()));
        }
        WriteOptions options = applier.options();
        return differ.compare(object.id(), live, dryRun(wanted, options));
    }

    /** Shown as the chart has it, without the server's defaults. */
    private Optional<ObjectChange> creation(ReleaseObject object) {
        try {
            if (catalog.isServed(object.id())) {
                cluster.apply(ownership.claim(object).body(), Applier.AS_HELM.dryRun());
            }
        } catch (ApiException e) {
            // Its namespace, or something else that it needs, may be among what is to be made.
            boolean premature = e.isNotFound() || (e.isForbidden() && !Denials.isByRole(e));
            if (!premature) {
                throw Applier.rejected(object, e);
            }
            if (e.isForbidden()) {
                events.warning(Applier.rejected(object, e).getMessage());
            }
        }
        return differ.compare(object.id(), null, object.body());
    }

    private Map<String, Object> dryRun(ReleaseObject object, WriteOptions options) {
        try {
            return cluster.apply(object.body(), options.dryRun());
        } catch (ApiException e) {
            throw Applier.rejected(object, e);
        }
    }
}
