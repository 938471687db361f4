package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.Recollection;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldManager;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads and writes the Secrets of one release. A write fails if anybody else has written that Secret since. */
public final class RevisionStore {
    /** On an open revision whose writer held the Lease. Helm removes it when it writes the revision itself. */
    static final String LEASED = "berth.jenkins.io/leased";

    public static final Query ALL = Query.of("v1", "Secret").labelled("owner=helm");

    private static final List<String> HEADS = List.of("heads");

    private final Cluster cluster;
    private final ReleaseId release;
    private final Clock clock;
    private final LeaseHold lease;
    private final Recollection recollection;

    public RevisionStore(Cluster cluster, ReleaseId release, Clock clock, LeaseHold lease, Recollection recollection) {
        this.recollection = recollection;
        this.cluster = cluster;
        this.release = release;
        this.clock = clock;
        this.lease = lease;
    }

    public static Query of(ReleaseId release) {
        return ALL.in(release.namespace()).labelled("name=" + release.name());
    }

    public static ObjectRef secretOf(RevisionHead head) {
        return new ObjectRef("v1", "Secret", head.release().namespace(), head.secretName());
    }

    ReleaseId release() {
        return release;
    }

    List<RevisionHead> heads() {
        return recollection.recallOfThisMoment(HEADS, () -> heads(cluster, of(release)));
    }

    /** Those of several releases, in one request. */
    public static List<RevisionHead> headsOf(Cluster cluster, String namespace, List<String> names) {
        return heads(cluster, ALL.in(namespace).labelled("name in (" + String.join(",", names) + ")"));
    }

    /** Spares the stores that share the recollection their own list, for its present moment. */
    public static void tell(Recollection recollection, List<RevisionHead> heads) {
        recollection.recallOfThisMoment(HEADS, () -> heads);
    }

    private static List<RevisionHead> heads(Cluster cluster, Query query) {
        return cluster.list(query.metadataOnly()).stream()
                .flatMap(secret -> RevisionHead.of(secret).stream())
                .toList();
    }

    Optional<StoredRevision> read(RevisionHead head) {
        return recollection.recall(List.of(head.uid(), head.resourceVersion()), () -> cluster.get(secretOf(head))
                .map(secret -> RecordCodec.decode(head, secret)));
    }

    /** Refuses a record that is too large; otherwise returns the step that stores it. */
    Supplier<StoredRevision> prepare(StoredRevision draft) {
        StoredRevision revision = marked(draft, "createdAt");
        Map<String, Object> secret = RecordCodec.encode(revision);
        RecordLimit.check(revision, Tree.of(secret, "data", "release").string().length() / 4 * 3);
        return () -> {
            try {
                return revision.withSecret(RecordCodec.shell(cluster.create(secret, FieldManager.AS_HELM)));
            } catch (ApiException e) {
                if (e.isNotFound()) {
                    throw new MissingNamespaceException(release.namespace());
                }
                throw e.isAlreadyExists() ? overtaken(revision, "made") : e;
            }
        };
    }

    StoredRevision update(StoredRevision changed) {
        StoredRevision revision = marked(changed, "modifiedAt");
        try {
            Map<String, Object> secret = RecordCodec.encode(revision);
            return revision.withSecret(RecordCodec.shell(cluster.update(secret, FieldManager.AS_HELM)));
        } catch (ApiException e) {
            throw e.isConflict() || e.isNotFound() ? overtaken(revision, "changed") : e;
        }
    }

    /** Stores a hook's progress without sending the record. Empty if Secrets may not be patched. */
    Optional<StoredRevision> annotate(StoredRevision revision, HookProgress progress) {
        ObjectRef ref =
                ObjectRef.of(MapEdits.with(MapEdits.with(revision.secret(), "v1", "apiVersion"), "Secret", "kind"));
        Map<String, Object> metadata = Map.of(
                "resourceVersion",
                        Tree.of(revision.secret(), "metadata", "resourceVersion")
                                .string(),
                "labels", Map.of("modifiedAt", String.valueOf(clock.instant().getEpochSecond())),
                "annotations", Map.of(progress.annotationKey(), progress.annotationValue()));
        Map<String, Object> secret;
        try {
            secret = cluster.patch(ref, Patch.merge(Map.of("metadata", metadata)), FieldManager.AS_HELM);
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return Optional.empty();
            }
            if (!e.isConflict() && !e.isNotFound()) {
                throw e;
            }
            // A retry conflicts with its own first attempt, if that landed.
            secret = cluster.get(ref)
                    .filter(found -> Tree.of(found, "metadata", "annotations", progress.annotationKey())
                            .string()
                            .equals(progress.annotationValue()))
                    .orElseThrow(() -> overtaken(revision, "changed"));
        }
        Map<String, Object> annotations =
                Tree.of(revision.secret(), "metadata", "annotations").map();
        return Optional.of(progress.appliedTo(revision)
                .withSecret(MapEdits.with(RecordCodec.shell(secret), annotations, "metadata", "annotations")));
    }

    /** By a dry run of a write that a deploy needs anyway, since reading a Namespace takes a permission of its own. */
    boolean lacksNamespace() {
        try {
            cluster.create(
                    Map.of(
                            "apiVersion",
                            "v1",
                            "kind",
                            "Secret",
                            "metadata",
                            Map.of("namespace", release.namespace(), "name", RecordCodec.secretName(release, 1))),
                    FieldManager.AS_HELM.dryRun());
            return false;
        } catch (ApiException e) {
            return e.isNotFound();
        }
    }

    void delete(RevisionHead head) {
        cluster.delete(secretOf(head), DeleteOptions.BACKGROUND.ifUid(head.uid()));
    }

    private StoredRevision marked(StoredRevision revision, String timeLabel) {
        Map<String, Object> annotations = MapEdits.without(
                Tree.of(revision.secret(), "metadata", "annotations").map(), LEASED);
        boolean leased = lease.isHeld() && revision.isOpen();
        if (leased) {
            annotations.put(LEASED, "true");
        }
        if (!revision.details().earlierOperations().isEmpty()) {
            annotations.put(
                    RevisionHead.EARLIER_OPERATIONS,
                    String.join("\n", revision.details().earlierOperations()));
        }
        if (!revision.details().operation().isEmpty()) {
            annotations.put(RevisionHead.OPERATION, revision.details().operation());
        }
        String now = String.valueOf(clock.instant().getEpochSecond());
        Map<String, Object> secret = MapEdits.with(revision.secret(), annotations, "metadata", "annotations");
        return revision.withSecret(MapEdits.with(secret, now, "metadata", "labels", timeLabel))
                .withDetails(details -> leased ? details.withLeaseHolder(lease.holder()) : details);
    }

    private BerthException overtaken(StoredRevision revision, String verb) {
        return new BerthException(Failure.of(
                Failure.Reason.BUSY,
                "another operation is in progress on release " + release + ": it " + verb + " revision "
                        + revision.number() + " meanwhile"));
    }
}
