package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.RollbackRequest;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterAccess;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterWork;
import io.jenkins.plugins.berth.engine.release.history.live.Drift;
import io.jenkins.plugins.berth.engine.release.history.live.RevisionContent;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import java.io.IOException;
import java.io.Serializable;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Asks a release's cluster what a page wants to know. Each question also brings the job's history up to date. */
public final class LiveRelease {
    /**
     * What a rollback would do.
     *
     * @param conflicts the fields that it would have to take over from others, or empty
     */
    public record RollbackPreview(ReleasePlan plan, String conflicts) implements Serializable {}

    /** Finds the credentials that a reference names. */
    public interface Connector {
        Connection connect(ClusterRef cluster) throws IOException;
    }

    private final JobHistory history;
    private final Target target;
    private final ClusterAccess access;
    private final Clock clock;

    public LiveRelease(JobHistory history, Target target, Connector connector, Clock clock) {
        this(history, target, clock, ClusterAccess.direct(connector, Events.NONE));
    }

    public LiveRelease(JobHistory history, Target target, Clock clock, ClusterAccess access) {
        this.history = history;
        this.target = target;
        this.access = access;
        this.clock = clock;
    }

    /** Refreshes each release that there are credentials for. A failure is noted in the release's history. */
    public static void refreshAll(JobHistory history, Connector connector, Clock clock) throws IOException {
        refreshAll(history, clock, ClusterAccess.direct(connector, Events.NONE));
    }

    public static void refreshAll(JobHistory history, Clock clock, ClusterAccess access) throws IOException {
        Map<ClusterRef, String> unreachable = new HashMap<>();
        for (ReleaseHistory release : history.releases()) {
            Target target = release.target();
            String problem = unreachable.get(target.cluster());
            if (problem != null) {
                history.change(target, known -> known.withProblem(problem));
            } else if (target.cluster().hasCredentials()) {
                new LiveRelease(history, target, clock, access)
                        .tryRefresh()
                        .filter(failure -> failure.reason() == Failure.Reason.UNREACHABLE)
                        .ifPresent(failure -> unreachable.put(target.cluster(), failure.wordedFor(Face.FORM)));
            }
        }
    }

    /** Reads the revisions that the cluster has, and their health. A failure is noted in the release's history. */
    public void refresh() throws IOException {
        tryRefresh();
    }

    /** From what the release says to what the cluster has. The job's history keeps it as its last drift. */
    public ReleaseDiff drift() throws IOException {
        Drift drift = access.call(target.cluster(), Drift.of(target.release()));
        history.record(target, "", drift);
        return drift.report().diff();
    }

    public ReleaseDiff compare(Entry from, Entry to) throws IOException {
        ReleaseHistory refreshed = look();
        return access.call(
                target.cluster(), new Compare(target.release(), numberOf(from, refreshed), numberOf(to, refreshed)));
    }

    public RevisionContent content(Entry entry) throws IOException {
        return history.keyed(
                access.call(target.cluster(), RevisionContent.of(target.release(), numberOf(entry, look()))));
    }

    public RollbackPreview previewRollback(Entry to) throws IOException {
        return access.call(target.cluster(), new Preview(target.release(), numberOf(to, look())));
    }

    private record Compare(ReleaseId release, int from, int to) implements ClusterWork<ReleaseDiff> {
        @Override
        public ReleaseDiff run(Cluster cluster, Events events) {
            return new Releases(cluster, events).diff(release, from, to);
        }
    }

    private record Preview(ReleaseId release, int revision) implements ClusterWork<RollbackPreview> {
        @Override
        public RollbackPreview run(Cluster cluster, Events events) {
            Releases releases = new Releases(cluster, events);
            try {
                return new RollbackPreview(releases.plan(rollback(Rollbacks.options())), "");
            } catch (BerthException obstacle) {
                if (obstacle.failure().reason() != Failure.Reason.CONFLICT) {
                    throw obstacle;
                }
                // Somebody has often edited a broken release by hand.
                ReleasePlan forced = releases.plan(rollback(Rollbacks.options().forceConflicts(true)));
                return new RollbackPreview(forced, obstacle.failure().problem());
            }
        }

        private RollbackRequest rollback(OperationOptions.Builder options) {
            return RollbackRequest.toRevision(release, revision, options.build());
        }
    }

    private Optional<Failure> tryRefresh() throws IOException {
        try {
            look();
            return Optional.empty();
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            history.change(target, known -> known.withProblem(e.failure().wordedFor(Face.FORM)));
            return Optional.of(e.failure());
        }
    }

    private ReleaseHistory look() throws IOException {
        ReleaseHistory before = history.release(target.key()).orElseGet(() -> ReleaseHistory.empty(target));
        Sighting sighting = access.call(target.cluster(), Sighting.of(target.release()));
        return history.change(target, known -> known.seen(before, sighting, clock.instant()));
    }

    /** After a new install, the cluster may have another revision of the same number. */
    private int numberOf(Entry entry, ReleaseHistory refreshed) {
        if (refreshed.entries().stream().noneMatch(known -> known.sameRevisionAs(entry) && refreshed.isStored(known))) {
            throw new BerthException("the cluster no longer has revision " + entry.revision() + " of "
                    + target.release() + ": it was pruned or uninstalled");
        }
        return entry.revision();
    }
}
