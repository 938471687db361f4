package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.internal.hook.HookRunner;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveReader;
import io.jenkins.plugins.berth.engine.release.internal.plan.PlanToken;
import io.jenkins.plugins.berth.engine.release.internal.plan.Planner;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevisions;
import io.jenkins.plugins.berth.engine.release.internal.state.ReleaseState;
import io.jenkins.plugins.berth.engine.release.internal.state.StateObserver;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Carries an install, upgrade or rollback through under the release's Lease: from the start, or from wherever the same
 * operation or the same request stopped before.
 *
 * @param undoing empty unless a failure is to be undone
 */
public record Deployer(
        StateObserver observer,
        Recovery recovery,
        TargetRevisions targets,
        Rollout rollout,
        HookRunner hooks,
        LiveReader reader,
        Optional<Undoing> undoing,
        Events events) {

    /**
     * What an operation needs besides its planner.
     *
     * @param earlier the revision that an earlier call with the caller's operation id made
     * @param planToken of the plan that was approved, or empty
     */
    public record Terms(Optional<StoredRevision> earlier, String planToken, int historyMax) {}

    public void run(Planner planner, Terms terms, DeploymentReport report) {
        try {
            if (terms.earlier().isPresent()) {
                repeat(terms.earlier().get(), report);
                return;
            }
            observer.observeWritable()
                    .unfinished()
                    .filter(revision -> revision.details().request().equals(planner.requestDigest()))
                    .filter(targets.choice()::agreesWith)
                    .filter(revision -> terms.planToken().isEmpty()
                            || terms.planToken().equals(revision.details().planToken()))
                    .ifPresentOrElse(revision -> takeOver(revision, report), () -> start(planner, terms, report));
        } finally {
            if (report.hasRevision()) {
                trim(terms.historyMax());
            }
        }
    }

    private void start(Planner planner, Terms terms, DeploymentReport report) {
        ReleaseState state = recovery.run();
        Optional<PlanToken> approved =
                Optional.of(terms.planToken()).filter(text -> !text.isEmpty()).map(PlanToken::parse);
        approved.ifPresent(token -> token.checkState(targets.history()));
        report.action(planner.action(state));
        Planner.Proposal proposal = planner.propose(state);
        approved.ifPresent(token ->
                token.checkContent(targets.history(), proposal.fingerprint().get()));
        CancelledException.throwIfInterrupted();
        TargetRevision target = proposal.target().withDetails(details -> details.approvedBy(terms.planToken()));
        attempt(
                target,
                report,
                () -> rollout.start(
                        target,
                        report,
                        changes -> approved.ifPresent(token -> token.checkChanges(targets.history(), changes))));
    }

    /** To whoever asks anew, a hook that failed while nobody watched is no answer: it gets another try. */
    private void takeOver(StoredRevision unfinished, DeploymentReport report) {
        hooks.awaitLeftRunning(unfinished.number());
        resume(
                unfinished,
                report,
                revision -> revision.withDetails(details ->
                        details.keepingHooks(Set.of(StoredHook.Phase.SUCCEEDED)).madeBy(targets.caller())));
    }

    private void resume(StoredRevision unfinished, DeploymentReport report, UnaryOperator<StoredRevision> takeOver) {
        TargetRevision target = targets.ofUnfinished(unfinished);
        report.action(target.action());
        attempt(target, report, () -> rollout.resume(target, report, takeOver));
    }

    /** Finishes the revision, or tells how it ended. */
    private void repeat(StoredRevision newest, DeploymentReport report) {
        ReleaseState state = observer.observeReadable().atRest();
        int undone = newest.details().undoes();
        if (undone == 0 && state.unfinished().equals(Optional.of(newest))) {
            resume(newest, report, UnaryOperator.identity());
            return;
        }
        StoredRevision revision = targets.history().find(undone).orElse(newest);
        TargetRevision target = targets.ofEnded(revision);
        report.action(target.action());
        report.revision(revision);
        report.compare(target);
        report.objects(reader.statesOf(target.objects()));
        hooks.recorded(revision).forEach(report::hook);
        if (undone == 0 && revision.summary().succeeded()) {
            return;
        }
        Failure cause = Failure.of(
                Failure.Reason.OTHER,
                revision.details().cause().isEmpty()
                        ? "revision " + revision.number() + " is "
                                + revision.summary().status() + ", and the release has moved on"
                        : revision.details().cause());
        throw undoing.filter(any -> undone > 0 || hasFailed(revision))
                .map(undo -> undo.undo(revision, cause, report))
                .orElseGet(() -> new BerthException(cause));
    }

    private void attempt(TargetRevision target, DeploymentReport report, Runnable work) {
        try {
            work.run();
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            throw undoing.filter(any -> report.hasRevision() && hasFailed(target.revision()))
                    .map(undo -> undo.undo(target.revision(), e.failure(), report))
                    .orElse(e);
        }
    }

    private boolean hasFailed(StoredRevision revision) {
        return observer.observe() instanceof ReleaseState.Failed failed
                && failed.latest().number() == revision.number();
    }

    private void trim(int historyMax) {
        History history = targets.history();
        try {
            if (!Thread.currentThread().isInterrupted()
                    && history.latest().filter(StoredRevision::isOpen).isEmpty()) {
                history.trim(historyMax);
            }
        } catch (BerthException e) {
            events.warning("cannot delete old revisions: " + e.getMessage());
        }
    }
}
