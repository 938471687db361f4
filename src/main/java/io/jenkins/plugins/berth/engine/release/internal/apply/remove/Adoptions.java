package io.jenkins.plugins.berth.engine.release.internal.apply.remove;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.apply.merge.MergePatch;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldManager;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What is kept of an object when a release takes it, so that it can be given back. */
public final class Adoptions {
    private Adoptions() {}

    public static Map<String, Object> snapshot(Map<String, Object> live) {
        return MapEdits.with(MapEdits.without(live, "status"), changeable(live), "metadata");
    }

    /** For when the record has no room for more: enough to give it back, though not as it was. */
    public static Map<String, Object> ownersOnly(Map<String, Object> snapshot) {
        return Map.of("metadata", MapEdits.without(Tree.of(snapshot, "metadata").map(), "managedFields"));
    }

    /** The live object as it is to be again. */
    static Map<String, Object> restored(Map<String, Object> snapshot, Map<String, Object> live) {
        Map<String, Object> metadata =
                MapEdits.without(Tree.of(live, "metadata").map(), "labels", "annotations");
        metadata.putAll(Tree.of(snapshot, "metadata").map());
        Map<String, Object> content = new LinkedHashMap<>(snapshot.containsKey("kind") ? snapshot : live);
        Stream.of("apiVersion", "status").filter(live::containsKey).forEach(key -> content.put(key, live.get(key)));
        return MapEdits.with(content, metadata, "metadata");
    }

    /** If the server refuses the old content, as for a volume that has grown, the object is given back as it is. */
    static void restore(
            Cluster cluster, ObjectId id, Map<String, Object> live, Map<String, Object> restored, Events events) {
        WriteOptions options = WriteOptions.by(FieldManager.HELM);
        Map<String, Object> patch = MergePatch.between(withoutManagers(live), withoutManagers(restored));
        try {
            cluster.patch(id.ref(), Patch.merge(patch), options);
        } catch (ApiException e) {
            if (e.code() != 422 && !e.isForbidden()) {
                throw e;
            }
            events.warning(id + " is given back as it is now, since the cluster refuses what it was before");
            cluster.patch(
                    id.ref(),
                    Patch.merge(Map.of("metadata", Tree.of(patch, "metadata").map())),
                    options);
        }
        // By itself, because the server would count the first patch's fields as Helm's.
        List<Object> managers = Tree.of(restored, "metadata", "managedFields").list();
        cluster.patch(id.ref(), Patch.merge(Map.of("metadata", Map.of("managedFields", managers))), options);
    }

    private static Map<String, Object> changeable(Map<String, Object> object) {
        Map<String, Object> metadata =
                new LinkedHashMap<>(Tree.of(object, "metadata").map());
        metadata.keySet().retainAll(Set.of("labels", "annotations", "managedFields"));
        return metadata;
    }

    private static Map<String, Object> withoutManagers(Map<String, Object> object) {
        return MapEdits.with(
                object, MapEdits.without(Tree.of(object, "metadata").map(), "managedFields"), "metadata");
    }
}
