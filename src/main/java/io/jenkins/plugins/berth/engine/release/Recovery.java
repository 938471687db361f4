package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import java.time.Duration;
import java.util.Optional;

/** Brings a release whose last operation did not end to a state from which the next can start. */
final class Recovery {
    private Recovery() {}

    static void run(Operation operation) {
        History history = operation.history;
        Optional<StoredRevision> found = history.latest();
        if (found.isEmpty()) {
            return;
        }
        StoredRevision latest = found.get();
        if (latest.status() == RevisionStatus.UNINSTALLED && latest.stamp().purging()) {
            history.purge();
            return;
        }
        if (latest.isOpen()) {
            checkAbandoned(operation, latest);
            latest = history.update(latest.number(), open -> close(operation, open));
            operation.events.warning(
                    "revision " + latest.number() + " was abandoned, and is now closed as " + latest.status());
        }
        if (latest.stamp().interrupted()) {
            new HookRunner(operation, latest.number(), run -> {}).settle();
        }
    }

    /** Whoever opened it under the Lease is gone if the Lease is now ours. Of anybody else only its age tells. */
    private static void checkAbandoned(Operation operation, StoredRevision open) {
        boolean hadLease = !open.annotation(RevisionStore.LEASED).isEmpty();
        Duration age = Duration.between(open.lastWritten(), operation.clock.instant());
        Duration limit = operation.options.takeOverAfter;
        if ((hadLease && operation.leased) || limit.isZero() || age.compareTo(limit) >= 0) {
            return;
        }
        throw new BerthException(
                "another operation (install/upgrade/rollback) is in progress: revision " + open.number()
                        + " of release " + operation.release + " has been " + open.status() + " for " + words(age)
                        + ", and no Lease tells whether its writer is alive. It is taken over after " + words(limit)
                        + ", or at once with --take-over");
    }

    private static StoredRevision close(Operation operation, StoredRevision open) {
        // Superseding its predecessor is the last thing that an operation does before it says that it has deployed.
        boolean allButDeployed = open.status().isPending()
                && operation.history.deployedNumber() == 0
                && operation.history.heads().stream()
                        .anyMatch(head ->
                                head.number() == open.stamp().replaces() && head.status() == RevisionStatus.SUPERSEDED);
        if (allButDeployed) {
            return open.withStatus(RevisionStatus.DEPLOYED, Closing.success(open));
        }
        return Closing.interrupted(open, "abandoned while " + open.status());
    }

    private static String words(Duration time) {
        return time.toMinutes() >= 2 ? time.toMinutes() + " minutes" : Math.max(0, time.toSeconds()) + " seconds";
    }
}
