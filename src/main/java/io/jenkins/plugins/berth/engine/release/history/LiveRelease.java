package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseNotFoundException;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RollbackRequest;
import java.io.IOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Asks a release's cluster what a page wants to know. Each question also brings the job's history up to date. */
public final class LiveRelease {
    /**
     * What a rollback would do.
     *
     * @param conflicts the fields that it would have to take over from others, or empty
     */
    public record RollbackPreview(ReleasePlan plan, String conflicts) {}

    /** Finds the credentials that a reference names. */
    public interface Connector {
        Connection connect(ClusterRef cluster) throws IOException;
    }

    private final JobHistory history;
    private final Target target;
    private final Connector connector;
    private final Clock clock;

    public LiveRelease(JobHistory history, Target target, Connector connector, Clock clock) {
        this.history = history;
        this.target = target;
        this.connector = connector;
        this.clock = clock;
    }

    /** Refreshes each release that is not known to be uninstalled. A failure is noted in the release's history. */
    public static void refreshAll(JobHistory history, Connector connector, Clock clock) throws IOException {
        Map<ClusterRef, String> unreachable = new HashMap<>();
        for (ReleaseHistory release : history.releases()) {
            Target target = release.target();
            if (release.latest().uninstalled() || !target.cluster().hasCredentials()) {
                continue;
            }
            String problem = unreachable.get(target.cluster());
            if (problem != null) {
                history.change(target, known -> known.withProblem(problem));
            } else if (new LiveRelease(history, target, connector, clock).tryRefresh()
                    instanceof UnreachableException e) {
                unreachable.put(target.cluster(), e.getMessage());
            }
        }
    }

    /** Reads the revisions that the cluster has. A failure is noted in the release's history. */
    public void refresh() throws IOException {
        tryRefresh();
    }

    /** From what the release says to what the cluster has. */
    public ReleaseDiff drift() throws IOException {
        return ask((releases, refreshed) -> releases.drift(target.release()));
    }

    public ReleaseDiff compare(Entry from, Entry to) throws IOException {
        return ask((releases, refreshed) ->
                releases.diff(target.release(), numberOf(from, refreshed), numberOf(to, refreshed)));
    }

    public RollbackPreview previewRollback(Entry to) throws IOException {
        return ask((releases, refreshed) -> {
            int number = numberOf(to, refreshed);
            try {
                return new RollbackPreview(releases.plan(rollback(number, Rollbacks.options())), "");
            } catch (BerthException obstacle) {
                if (obstacle.failure().reason() != Failure.Reason.CONFLICT) {
                    throw obstacle;
                }
                // Somebody has often edited a broken release by hand.
                ReleasePlan forced =
                        releases.plan(rollback(number, Rollbacks.options().forceConflicts(true)));
                return new RollbackPreview(forced, obstacle.failure().problem());
            }
        });
    }

    private RollbackRequest rollback(int revision, OperationOptions.Builder options) {
        return RollbackRequest.toRevision(target.release(), revision, options.build());
    }

    private @Nullable BerthException tryRefresh() throws IOException {
        try {
            ask((releases, refreshed) -> refreshed);
            return null;
        } catch (BerthException e) {
            history.change(target, known -> known.withProblem(e.getMessage()));
            return e;
        }
    }

    private <T> T ask(BiFunction<Releases, ReleaseHistory, T> question) throws IOException {
        ReleaseHistory before = history.release(target.key()).orElseGet(() -> ReleaseHistory.empty(target));
        try (Cluster cluster = Cluster.connect(connector.connect(target.cluster()))) {
            Releases releases = new Releases(cluster, Events.NONE);
            List<Revision> revisions = revisionsIn(releases);
            return question.apply(
                    releases, history.change(target, known -> known.refreshedWith(before, revisions, clock.instant())));
        }
    }

    private List<Revision> revisionsIn(Releases releases) {
        try {
            return releases.history(target.release(), 0);
        } catch (ReleaseNotFoundException e) {
            return List.of();
        }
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
