package io.jenkins.plugins.berth.engine.release.history.live;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.mask.MaskedManifest;
import io.jenkins.plugins.berth.engine.release.internal.object.FlatFields;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A revision's objects and the user's values, as YAML with secrets masked. Each masked value carries a seal, which is
 * never shown, and by which a comparison tells that the secret has changed.
 *
 * @param sealedValues empty if they were not saved; then the manifest has no seals either
 */
public record RevisionContent(String sealedManifest, String sealedValues) implements Serializable {
    /** Reads it from the cluster. */
    public static ClusterWork<RevisionContent> of(ReleaseId release, int revision) {
        return new Read(release, revision);
    }

    /** With its hooks. The secrets are hidden besides those that the record marks. */
    static RevisionContent of(ReleaseRecord record, List<String> secrets) {
        Mask mask = new Mask().add(secrets);
        List<ReleaseObject> plain = objectsIn(record.manifest() + "\n" + record.hooks());
        ReleaseRecord masked = record.masked();
        String shown = MaskedManifest.of(objectsIn(masked.manifest() + "\n" + masked.hooks()), mask);
        Map<String, Map<String, Object>> bodies = new HashMap<>();
        plain.forEach(object -> bodies.put(object.id().identity(), object.body()));
        String sealed = objectsIn(shown).stream()
                .map(object -> "---\n# Source: " + object.source() + "\n"
                        + Yaml.write(Seals.added(
                                object.body(), bodies.get(object.id().identity()))))
                .collect(Collectors.joining());

        Object values = ShownValues.of(masked.values(), plain, mask);
        return new RevisionContent(sealed, Yaml.write(Seals.added(values, record.values())));
    }

    public String manifest() {
        return Seals.removed(sealedManifest);
    }

    public boolean hasValues() {
        return !sealedValues.isEmpty();
    }

    public String values() {
        return Seals.removed(sealedValues);
    }

    /**
     * As it is read, a seal is a plain digest, against which a guess could be tried. Only one that has been through a
     * keyed function may be stored.
     *
     * @param mac gives hexadecimal text
     */
    public RevisionContent keyedBy(UnaryOperator<String> mac) {
        return new RevisionContent(Seals.replaced(sealedManifest, mac), Seals.replaced(sealedValues, mac));
    }

    /** Whether {@link #objectsTo} shows a secret that has changed. */
    public boolean canCompareSecretsWith(RevisionContent other) {
        return (hasValues() && other.hasValues())
                || !(sealedManifest.contains(Mask.HIDDEN) && other.sealedManifest.contains(Mask.HIDDEN));
    }

    public ReleaseDiff objectsTo(RevisionContent after) {
        boolean sealed = hasValues() && after.hasValues();
        ReleaseDiff diff = sealed
                ? Releases.compare(sealedManifest, after.sealedManifest)
                : Releases.compare(manifest(), after.manifest());
        return new ReleaseDiff(diff.objects().stream()
                .map(change ->
                        new ObjectChange(change.object(), change.type(), unsealed(change.fields()), change.role()))
                .toList());
    }

    /** Both must have values. */
    public List<FieldChange> valuesTo(RevisionContent after) {
        return unsealed(flatValues().changesTo(after.flatValues()));
    }

    /** With its objects named and placed as the other release would have them, so that the two can be compared. */
    public RevisionContent renamed(ReleaseId from, ReleaseId to) {
        String manifest = objectsIn(sealedManifest).stream()
                .map(object -> {
                    Map<String, Object> metadata = new LinkedHashMap<>(
                            Tree.of(object.body(), "metadata").map());
                    metadata.remove("namespace", from.namespace());
                    String name = object.id().name();
                    if (name.equals(from.name()) || name.startsWith(from.name() + "-")) {
                        metadata.put(
                                "name", to.name() + name.substring(from.name().length()));
                    }
                    return "---\n" + Yaml.write(MapEdits.with(object.body(), metadata, "metadata"));
                })
                .collect(Collectors.joining());
        return new RevisionContent(manifest, sealedValues);
    }

    private FlatFields flatValues() {
        return new FlatFields(Yaml.readMap(sealedValues, "the saved values"));
    }

    private static List<ReleaseObject> objectsIn(String manifest) {
        return KindCatalog.unplaced(Manifest.split(manifest));
    }

    private static List<FieldChange> unsealed(List<FieldChange> fields) {
        return fields.stream()
                .map(field -> new FieldChange(
                        Seals.removed(field.path()),
                        field.before() == null ? null : Seals.removed(field.before()),
                        field.after() == null ? null : Seals.removed(field.after())))
                .toList();
    }

    private record Read(ReleaseId release, int revision) implements ClusterWork<RevisionContent> {
        @Override
        public RevisionContent run(Cluster cluster, Events events) {
            return of(new Releases(cluster, events).get(release, revision), List.of());
        }
    }
}
