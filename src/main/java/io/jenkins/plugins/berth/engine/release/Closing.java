package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;

/** Ends revisions, in Helm's words. */
final class Closing {
    private static final int LONGEST_DESCRIPTION = 400;
    private static final int LONGEST_CAUSE = 4_000;

    private Closing() {}

    /** The description that a pending revision gets when it has deployed. */
    static String success(StoredRevision pending) {
        return switch (pending.status()) {
            case PENDING_INSTALL -> "Install complete";
            case PENDING_UPGRADE -> "Upgrade complete";
            default -> pending.info("description").string();
        };
    }

    /** The description is one line, for Helm's tables; the stamp has room for more. The cause must be masked. */
    static StoredRevision failed(StoredRevision open, String cause) {
        String word =
                switch (open.status()) {
                    case PENDING_UPGRADE -> "Upgrade";
                    case PENDING_ROLLBACK -> "Rollback";
                    default -> "Release";
                };
        String headline = cut(cause.lines().findFirst().orElse(""), LONGEST_DESCRIPTION);
        return open.withStatus(
                        RevisionStatus.FAILED, word + " \"" + open.release().name() + "\" failed: " + headline)
                .withStamp(stamp -> stamp.withCause(cut(cause, LONGEST_CAUSE)));
    }

    /** As {@link #failed}, but so that the same operation can open it again, and any other looks after its hooks. */
    static StoredRevision interrupted(StoredRevision open, String cause) {
        return failed(open, cause)
                .withStamp(stamp -> stamp.interruptedAt(
                        open.status(), open.info("description").string()));
    }

    static StoredRevision reopened(StoredRevision interrupted) {
        Stamp stamp = interrupted.stamp();
        return interrupted
                .withStatus(stamp.interruptedStatus(), stamp.interruptedDescription())
                .withStamp(old -> old.withoutInterruption().withCause(""));
    }

    /**
     * Records why an operation stopped, even on an interrupted thread. If that fails too, the revision stays open for
     * the next operation to recover.
     *
     * @return whether it failed for a reason of its own, and is closed
     */
    static boolean after(RuntimeException failure, Operation operation, int number) {
        boolean cancelled = Thread.interrupted() || failure instanceof CancelledException;
        boolean cutShort = cancelled || failure instanceof UnreachableException;
        String cause = cancelled ? "interrupted" : operation.mask.apply(String.valueOf(failure.getMessage()));
        try {
            operation.history.update(number, open -> cutShort ? interrupted(open, cause) : failed(open, cause));
            return !cutShort;
        } catch (BerthException e) {
            operation.events.warning(
                    "revision " + number + " is left for the next operation to close: " + e.getMessage());
            return false;
        } finally {
            if (cancelled) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static String cut(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "...";
    }
}
