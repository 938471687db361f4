package io.jenkins.plugins.berth.engine.release.internal.state;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionDetails;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionHead;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.List;
import java.util.function.UnaryOperator;

/** Moves revisions from one status to the next, in Helm's words. */
public final class StatusChanges {
    private static final int LONGEST_DESCRIPTION = 400;
    private static final int LONGEST_CAUSE = 4_000;

    private final History history;
    private final Mask mask;
    private final Events events;

    public StatusChanges(History history, Mask mask, Events events) {
        this.history = history;
        this.mask = mask;
        this.events = events;
    }

    /** The old one first: at no moment are two revisions deployed. An empty description stands for Helm's. */
    public StoredRevision deploy(int number, String description) {
        for (int old : supersededBy(history.get(number))) {
            history.update(
                    old,
                    revision -> revision.status() == RevisionStatus.UNINSTALLED
                            ? revision.withStatus(RevisionStatus.SUPERSEDED, "superseded by new release")
                            : revision.withStatus(RevisionStatus.SUPERSEDED));
        }
        return history.update(number, revision -> revision.withStatus(
                        RevisionStatus.DEPLOYED, description.isEmpty() ? success(revision) : mask.apply(description))
                .recordingApplyMethod(revision.applyMethod())
                .withDetails(RevisionDetails::settled));
    }

    /** The details say in the same write whether the history is to go next. */
    public StoredRevision uninstall(int number, String description, UnaryOperator<RevisionDetails> details) {
        for (int old : history.deployedNumbers()) {
            history.update(old, revision -> revision.withStatus(RevisionStatus.SUPERSEDED));
        }
        String words = description.isEmpty() ? "Uninstallation complete" : mask.apply(description);
        return history.update(number, revision -> revision.withStatus(RevisionStatus.UNINSTALLED, words)
                .withDetails(details));
    }

    /** Closes a revision whose writer is gone, if it is still open. */
    public void closeAbandoned(ReleaseState state) {
        StoredRevision latest = history.get(0);
        if (latest.isOpen()) {
            StoredRevision closed = state instanceof ReleaseState.Unconfirmed
                    ? deploy(latest.number(), "")
                    : history.update(latest.number(), open -> interrupted(open, "abandoned while " + open.status()));
            events.warning("revision " + closed.number() + " was abandoned, and is now closed as " + closed.status());
        }
    }

    /** Gives a revision that was closed as interrupted the status that it had before. */
    public static StoredRevision reopened(StoredRevision revision) {
        RevisionDetails details = revision.details();
        return !details.interrupted()
                ? revision
                : revision.withStatus(details.interruptedStatus(), details.interruptedDescription())
                        .withDetails(old -> old.withoutInterruption().withCause(""));
    }

    /**
     * Records why an operation stopped, even on an interrupted thread. If that fails too, the revision stays open for
     * the next operation to recover.
     *
     * @return whether it failed for a reason of its own, and is closed
     */
    public boolean closeAfter(RuntimeException failure, int number) {
        if (!history.get(number).isOpen()) {
            return false;
        }
        boolean cancelled = Thread.interrupted() || failure instanceof CancelledException;
        boolean cutShort = cancelled || failure instanceof UnreachableException;
        String cause = cancelled ? "interrupted" : mask.apply(problemOf(failure));
        try {
            history.update(number, open -> cutShort ? interrupted(open, cause) : failed(open, cause));
            return !cutShort;
        } catch (BerthException e) {
            events.warning("revision " + number + " is left for the next operation to close: " + e.getMessage());
            return false;
        } finally {
            if (cancelled) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** With no deployed revision, Helm supersedes the failed one that it upgrades or the uninstalled one it replaces. */
    private List<Integer> supersededBy(StoredRevision next) {
        List<Integer> deployed = history.deployedNumbers();
        if (!deployed.isEmpty()
                || next.action() == Deployment.Action.ROLLBACK
                || next.details().replaces() > 0) {
            return deployed.stream().filter(number -> number != next.number()).toList();
        }
        RevisionStatus replaced =
                next.action() == Deployment.Action.INSTALL ? RevisionStatus.UNINSTALLED : RevisionStatus.FAILED;
        return history.heads().stream()
                .filter(head -> head.number() == next.number() - 1 && head.status() == replaced)
                .map(RevisionHead::number)
                .toList();
    }

    private static String success(StoredRevision pending) {
        return switch (pending.status()) {
            case PENDING_INSTALL -> "Install complete";
            case PENDING_UPGRADE -> "Upgrade complete";
            default -> pending.info("description").string();
        };
    }

    /** The description is one line, for Helm's tables; the details have room for more. */
    private static StoredRevision failed(StoredRevision open, String cause) {
        String word =
                switch (open.status()) {
                    case PENDING_UPGRADE -> "Upgrade";
                    case PENDING_ROLLBACK -> "Rollback";
                    default -> "Release";
                };
        String headline = cut(cause.lines().findFirst().orElse(""), LONGEST_DESCRIPTION);
        return open.withStatus(
                        RevisionStatus.FAILED, word + " \"" + open.release().name() + "\" failed: " + headline)
                .withDetails(details -> details.withCause(cut(cause, LONGEST_CAUSE)));
    }

    /** As {@link #failed}, but so that the same operation can open it again, and any other looks after its hooks. */
    private static StoredRevision interrupted(StoredRevision open, String cause) {
        return failed(open, cause)
                .withDetails(details -> details.interruptedAt(
                        open.status(), open.info("description").string()));
    }

    /** A record is read from every face, so it holds no remedy. */
    private static String problemOf(RuntimeException failure) {
        return failure instanceof BerthException known
                ? known.failure().problem()
                : String.valueOf(failure.getMessage());
    }

    private static String cut(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "...";
    }
}
