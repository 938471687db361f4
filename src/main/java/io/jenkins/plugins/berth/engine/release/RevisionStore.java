package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads and writes the Secrets of one release. A write fails if anybody else has written that Secret since. */
final class RevisionStore {
    /** On an open revision whose writer held the Lease. Helm removes it when it writes the revision itself. */
    static final String LEASED = "berth.jenkins.io/leased";

    static final Query ALL = Query.of("v1", "Secret").labelled("owner=helm");

    private final Cluster cluster;
    private final ReleaseId release;
    private final Clock clock;
    private final boolean leased;

    RevisionStore(Cluster cluster, ReleaseId release, Clock clock, boolean leased) {
        this.cluster = cluster;
        this.release = release;
        this.clock = clock;
        this.leased = leased;
    }

    static Query of(ReleaseId release) {
        return ALL.in(release.namespace()).labelled("name=" + release.name());
    }

    static ObjectRef secretOf(RevisionHead head) {
        return new ObjectRef("v1", "Secret", head.release().namespace(), head.secretName());
    }

    ReleaseId release() {
        return release;
    }

    List<RevisionHead> heads() {
        return cluster.list(of(release).metadataOnly()).stream()
                .flatMap(secret -> RevisionHead.of(secret).stream())
                .toList();
    }

    Optional<StoredRevision> read(RevisionHead head) {
        return cluster.get(secretOf(head)).map(secret -> RecordCodec.decode(head, secret));
    }

    /** Refuses a record that is too large; otherwise returns the step that stores it. */
    Supplier<StoredRevision> prepare(StoredRevision revision) {
        Map<String, Object> secret = RecordCodec.encode(marked(revision, "createdAt"));
        RecordLimit.check(revision, Tree.of(secret, "data", "release").string().length() / 4 * 3);
        return () -> {
            try {
                return revision.withSecret(RecordCodec.shell(cluster.create(secret, Applier.AS_HELM)));
            } catch (ApiException e) {
                if (e.isNotFound()) {
                    throw new MissingNamespaceException(release.namespace());
                }
                throw e.isAlreadyExists() ? overtaken(revision, "made") : e;
            }
        };
    }

    StoredRevision update(StoredRevision revision) {
        try {
            Map<String, Object> secret = RecordCodec.encode(marked(revision, "modifiedAt"));
            return revision.withSecret(RecordCodec.shell(cluster.update(secret, Applier.AS_HELM)));
        } catch (ApiException e) {
            throw e.isConflict() || e.isNotFound() ? overtaken(revision, "changed") : e;
        }
    }

    void delete(RevisionHead head) {
        cluster.delete(secretOf(head), DeleteOptions.BACKGROUND.ifUid(head.uid()));
    }

    private StoredRevision marked(StoredRevision revision, String timeLabel) {
        Map<String, Object> annotations = Edits.without(
                Tree.of(revision.secret(), "metadata", "annotations").map(), LEASED);
        if (leased && revision.isOpen()) {
            annotations.put(LEASED, "true");
        }
        if (!revision.stamp().operation().isEmpty()) {
            annotations.put(RevisionHead.OPERATION, revision.stamp().operation());
        }
        String now = String.valueOf(clock.instant().getEpochSecond());
        Map<String, Object> secret = Edits.with(revision.secret(), annotations, "metadata", "annotations");
        return revision.withSecret(Edits.with(secret, now, "metadata", "labels", timeLabel));
    }

    private BerthException overtaken(StoredRevision revision, String verb) {
        return new BerthException("another operation is in progress on release " + release + ": it " + verb
                + " revision " + revision.number() + " meanwhile");
    }
}
