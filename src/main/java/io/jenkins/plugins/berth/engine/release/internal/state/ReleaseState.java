package io.jenkins.plugins.berth.engine.release.internal.state;

import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import io.jenkins.plugins.berth.engine.release.internal.store.LeaseHold;
import io.jenkins.plugins.berth.engine.release.internal.store.RecentHistory;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionHead;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The state that a release is in. {@link #of} alone works it out, and every verb acts on the answer. */
public sealed interface ReleaseState {
    /** It has no history. */
    record Absent() implements ReleaseState {}

    /** A record that matters is damaged. */
    record Unreadable(Failure why) implements ReleaseState {}

    /** The latest revision is open, and no Lease tells whether its writer is alive. */
    record Busy(StoredRevision latest, Duration idle, ReleaseState ifAbandoned) implements ReleaseState {}

    /** An install, upgrade or rollback was cut short. */
    record Interrupted(StoredRevision latest, Standing standing) implements ReleaseState {}

    /** An operation did all its work, and died before it could say so. */
    record Unconfirmed(StoredRevision latest) implements ReleaseState {}

    record Deployed(StoredRevision latest) implements ReleaseState {}

    /** An install, upgrade or rollback failed for a reason of its own. */
    record Failed(StoredRevision latest, Standing standing) implements ReleaseState {}

    /** An uninstall began, and failed or was cut short. */
    record Uninstalling(StoredRevision latest, Standing standing) implements ReleaseState {}

    /** An uninstall was cut short as it deleted the history. */
    record Purging(StoredRevision latest) implements ReleaseState {}

    /** It is gone, but its history was kept. */
    record Uninstalled(StoredRevision latest) implements ReleaseState {}

    /** Whether what a release's install hooks set up can be counted on. */
    enum Standing {
        INSTALLED,
        NOT_INSTALLED
    }

    /** An open revision without a Lease counts as abandoned once it has been idle for {@code takeOverAfter}. */
    static ReleaseState of(RecentHistory history, LeaseHold lease, Instant now, Duration takeOverAfter) {
        if (history.unreadable().isPresent()) {
            return new Unreadable(history.unreadable().get());
        }
        if (history.unsettled().isEmpty()) {
            return new Absent();
        }
        StoredRevision latest = history.unsettled().get(0);
        ReleaseState state = withoutWriter(history, latest, lease);
        // Whoever opened it under the Lease is gone if the Lease is now ours. Of anybody else only its age tells.
        boolean writerIsGone = latest.isLeased() && lease.isHeld();
        Duration idle = Duration.between(latest.lastWritten(), now);
        boolean busy = latest.isOpen() && !writerIsGone && !takeOverAfter.isZero() && idle.compareTo(takeOverAfter) < 0;
        return busy ? new Busy(latest, idle, state) : state;
    }

    /** The state once whoever may be writing the release has stopped, for those who do not wait for that. */
    default ReleaseState atRest() {
        return this instanceof Busy busy ? busy.ifAbandoned() : this;
    }

    default boolean isInstalled() {
        ReleaseState state = atRest();
        return state instanceof Deployed
                || state instanceof Unconfirmed
                || (state instanceof Interrupted interrupted && interrupted.standing() == Standing.INSTALLED)
                || (state instanceof Failed failed && failed.standing() == Standing.INSTALLED)
                || (state instanceof Uninstalling begun && begun.standing() == Standing.INSTALLED);
    }

    /** Whether nothing of it is left in the cluster but perhaps its history. */
    default boolean isGone() {
        return this instanceof Absent || this instanceof Purging || this instanceof Uninstalled;
    }

    /** The revision that repeating its operation would finish. */
    default Optional<StoredRevision> unfinished() {
        if (this instanceof Interrupted interrupted) {
            return Optional.of(interrupted.latest());
        }
        return this instanceof Unconfirmed unconfirmed ? Optional.of(unconfirmed.latest()) : Optional.empty();
    }

    private static ReleaseState withoutWriter(RecentHistory history, StoredRevision latest, LeaseHold lease) {
        if (latest.status() == RevisionStatus.UNINSTALLED) {
            return latest.details().purging() ? new Purging(latest) : new Uninstalled(latest);
        }
        if (latest.summary().succeeded()) {
            boolean died = !lease.evicted().isEmpty()
                    && lease.evicted().equals(latest.details().leaseHolder());
            return died ? new Unconfirmed(latest) : new Deployed(latest);
        }
        Standing standing = standing(history.unsettled());
        if (latest.wasUninstallBegun()) {
            return new Uninstalling(latest, standing);
        }
        if (latest.status().isPending() && hasSupersededItsPredecessor(latest, history.heads())) {
            return new Unconfirmed(latest);
        }
        boolean cutShort = latest.status().isPending() || latest.details().interrupted();
        return cutShort ? new Interrupted(latest, standing) : new Failed(latest, standing);
    }

    /** That is the last thing an operation does before it says that it has deployed. */
    private static boolean hasSupersededItsPredecessor(StoredRevision pending, List<RevisionHead> heads) {
        return heads.stream().noneMatch(head -> head.status() == RevisionStatus.DEPLOYED)
                && heads.stream()
                        .anyMatch(head -> head.number() == pending.details().replaces()
                                && head.status() == RevisionStatus.SUPERSEDED);
    }

    private static Standing standing(List<StoredRevision> newestFirst) {
        for (StoredRevision revision : newestFirst) {
            if (revision.wasUninstallBegun()) {
                return stoppedAtItsFirstHook(revision) ? Standing.INSTALLED : Standing.NOT_INSTALLED;
            }
            if (revision.summary().succeeded()) {
                return Standing.INSTALLED;
            }
        }
        // If the history does not begin with an install, the one that succeeded may have been trimmed away.
        boolean fromTheStart = newestFirst.get(newestFirst.size() - 1).action() == Action.INSTALL;
        return fromTheStart ? Standing.NOT_INSTALLED : Standing.INSTALLED;
    }

    /** Such an uninstall has neither torn anything down nor deleted an object. */
    private static boolean stoppedAtItsFirstHook(StoredRevision uninstalling) {
        String event = HookEvents.before(Action.UNINSTALL);
        return uninstalling.details().hookEvents().contains(event)
                && uninstalling.hooks(event).stream()
                        .noneMatch(hook -> uninstalling.details().phase(event, hook) == StoredHook.Phase.SUCCEEDED);
    }
}
