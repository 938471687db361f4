package io.jenkins.plugins.berth.engine.release.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.object.FlatFields;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares objects as they are, and masks what it reports. */
public final class Differ {

    private final Mask mask;

    public Differ(Mask mask) {
        this.mask = mask;
    }

    public ReleaseDiff between(List<ReleaseObject> before, List<ReleaseObject> after) {
        Map<String, ReleaseObject> unmatched = new LinkedHashMap<>();
        before.forEach(object -> unmatched.put(object.id().identity(), object));
        List<ObjectChange> changes = new ArrayList<>();
        for (ReleaseObject now : after) {
            ReleaseObject old = unmatched.remove(now.id().identity());
            compare(now.id(), old == null ? null : old.body(), now.body()).ifPresent(changes::add);
        }
        unmatched.values().forEach(old -> compare(old.id(), old.body(), null).ifPresent(changes::add));
        return new ReleaseDiff(changes);
    }

    /** A null side is an object that does not exist. */
    public Optional<ObjectChange> compare(
            ObjectId id, @Nullable Map<String, Object> before, @Nullable Map<String, Object> after) {
        if (Objects.equals(before, after)) {
            return Optional.empty();
        }
        List<FieldChange> fields = fields(id, before).changesTo(fields(id, after));
        if (before == null || after == null) {
            ObjectChange.Type type = before == null ? ObjectChange.Type.ADDED : ObjectChange.Type.REMOVED;
            return Optional.of(masked(id, type, fields));
        }
        return changed(id, fields);
    }

    /** Only the fields that the manifest sets, for when the server cannot be asked to normalise it. */
    Optional<ObjectChange> unmet(ObjectId id, Map<String, Object> manifest, Map<String, Object> live) {
        return changed(
                id,
                fields(id, Kind.SECRET.is(id) ? asStored(manifest) : manifest).unmetBy(fields(id, live)));
    }

    private Optional<ObjectChange> changed(ObjectId id, List<FieldChange> fields) {
        return fields.isEmpty() ? Optional.empty() : Optional.of(masked(id, ObjectChange.Type.CHANGED, fields));
    }

    private ObjectChange masked(ObjectId id, ObjectChange.Type type, List<FieldChange> fields) {
        return new ObjectChange(
                mask.apply(id),
                type,
                fields.stream()
                        .map(change -> new FieldChange(
                                mask.apply(change.path()), shown(change.before()), shown(change.after())))
                        .toList());
    }

    private static Map<String, Object> asStored(Map<String, Object> secret) {
        Map<String, Object> data = new LinkedHashMap<>(Tree.of(secret, "data").map());
        Tree.of(secret, "stringData")
                .stringMap()
                .forEach((key, text) -> data.put(key, Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
        return MapEdits.with(MapEdits.without(secret, "stringData"), data, "data");
    }

    private @Nullable String shown(@Nullable String value) {
        return value == null ? null : mask.apply(value);
    }

    /** Leaves out what names the object, what the server maintains, and kubectl's copy, which repeats Secret data. */
    private FlatFields fields(ObjectId id, @Nullable Map<String, Object> plain) {
        if (plain == null) {
            return new FlatFields(Map.of());
        }
        Map<String, Object> object = mask.conceal(MapEdits.with(plain, id.kind(), "kind"));
        Map<String, Object> metadata = MapEdits.without(
                Tree.of(object, "metadata").map(),
                "name",
                "namespace",
                "uid",
                "resourceVersion",
                "generation",
                "creationTimestamp",
                "managedFields");
        Map<String, Object> annotations = MapEdits.without(
                Tree.of(metadata, "annotations").map(), "kubectl.kubernetes.io/last-applied-configuration");
        metadata.put("annotations", annotations.isEmpty() ? null : annotations);
        return new FlatFields(MapEdits.with(MapEdits.without(object, "kind", "status"), metadata, "metadata"));
    }
}
