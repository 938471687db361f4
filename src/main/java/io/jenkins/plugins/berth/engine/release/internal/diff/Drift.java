package io.jenkins.plugins.berth.engine.release.internal.diff;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.UnknownKindException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.apply.Applier;
import io.jenkins.plugins.berth.engine.release.internal.apply.ApplyTerms;
import io.jenkins.plugins.berth.engine.release.internal.object.ApplyMethod;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldManager;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveChange;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveReader;
import io.jenkins.plugins.berth.engine.release.internal.object.OwnedFields;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.StoredForm;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How the cluster has departed from a revision: what others have changed, removed or added, and who and when. */
public record Drift(KindCatalog catalog, LiveReader reader, Applier applier, Ownership ownership, Differ differ) {
    private static final String REPLICAS = "spec.replicas";

    public ReleaseDiff from(StoredRevision revision) {
        List<ReleaseObject> objects = catalog.objectsOf(revision.manifest());
        LiveObjects live = reader.whole(ReleaseObject.ids(objects));
        ApplyMethod method = revision.applyMethod() == ApplyMethod.SERVER ? ApplyMethod.SERVER : ApplyMethod.CLIENT;
        // Whatever the revision leaves to an autoscaler is left to it here too.
        ApplyTerms terms = new ApplyTerms(method, ApplyTerms.Conflicts.OVERWRITE, Map.of(), Set.of(), id -> true);
        return new ReleaseDiff(Parallel.map(objects, object -> live.find(object.id())
                        .map(found -> of(ownership.claim(object), found, terms))
                        .orElseGet(() -> differ.compare(object.id(), object.body(), null)))
                .stream()
                .flatMap(Optional::stream)
                .toList());
    }

    private Optional<ObjectChange> of(ReleaseObject wanted, Map<String, Object> live, ApplyTerms terms) {
        Map<String, Object> manifest = StoredForm.of(wanted.id(), wanted.body(), live);
        List<ObjectChange> found = new ArrayList<>();
        departures(wanted, manifest, live, terms).ifPresent(found::add);
        Map<String, FieldChange.Editor> editors = new HashMap<>();
        boolean autoscaled = false;
        for (FieldManager manager : FieldManager.of(live)) {
            if (manager.isEditor() && !fillsABlank(manager, manifest)) {
                FieldChange.Editor editor = new FieldChange.Editor(manager.name(), manager.time());
                OwnedFields.paths(live, manager.fields()).forEach(path -> editors.put(path, editor));
                differ.compare(
                                wanted.id(),
                                OwnedFields.withoutAdditions(Tree.of(live), manager.fields(), Tree.of(manifest)),
                                live)
                        .ifPresent(added -> {
                            found.add(added);
                            // The defaults of an item that it added are its doing too.
                            added.fields().forEach(field -> editors.putIfAbsent(field.path(), editor));
                        });
            } else {
                autoscaled |= manager.subresource().equals("scale");
            }
        }
        Map<String, FieldChange> fields = new LinkedHashMap<>();
        found.forEach(change -> change.fields()
                .forEach(field -> fields.putIfAbsent(
                        field.path(),
                        new FieldChange(field.path(), field.before(), field.after(), editors.get(field.path())))));
        if (autoscaled) {
            fields.remove(REPLICAS);
        }
        return found.stream()
                .findFirst()
                .filter(any -> !fields.isEmpty())
                .map(change ->
                        new ObjectChange(change.object(), ObjectChange.Type.CHANGED, List.copyOf(fields.values())));
    }

    /** From what applying the revision again would make of the object to what is there. */
    private Optional<ObjectChange> departures(
            ReleaseObject wanted, Map<String, Object> manifest, Map<String, Object> live, ApplyTerms terms) {
        try {
            LiveChange repair =
                    LiveChange.between(wanted.id(), live, applier.dryRun(wanted, live, terms), manifest, Map.of());
            return differ.compare(wanted.id(), /* before= */ repair.after(), /* after= */ repair.before());
        } catch (ApiException | UnknownKindException e) {
            // Somebody who may only read gets a plain comparison, as does an object that could not be put back.
            return differ.unmet(wanted.id(), MapEdits.without(manifest, "apiVersion"), live);
        }
    }

    /** A chart leaves a Secret or a ConfigMap empty for its own program to fill. */
    private static boolean fillsABlank(FieldManager manager, Map<String, Object> manifest) {
        return !manager.isKubectl()
                && manager.fields().field("data").exists()
                && Tree.of(manifest, "data").map().isEmpty();
    }
}
