package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Carries an install, upgrade or rollback through under the release's Lease: from the start, or from wherever an
 * earlier call with the same operation id stopped.
 */
final class Deployer {
    private final Operation operation;
    private final Report report;
    private final boolean undoOnFailure;
    private final boolean takeOwnership;

    /** For a rollback. */
    Deployer(Operation operation, Report report) {
        this.operation = operation;
        this.report = report;
        undoOnFailure = false;
        takeOwnership = false;
    }

    Deployer(Operation operation, Report report, DeployRequest request) {
        this.operation = operation;
        this.report = report;
        undoOnFailure = request.rollbackOnFailure;
        takeOwnership = request.takeOwnership;
    }

    void run(Planner planner) {
        Optional<StoredRevision> earlier = operation.earlierAttempt();
        int latest = operation.history.latestNumber();
        try {
            earlier.ifPresentOrElse(this::repeat, () -> start(planner));
        } finally {
            if (earlier.isPresent() || operation.history.latestNumber() > latest) {
                trim();
            }
        }
    }

    private void start(Planner planner) {
        Recovery.run(operation);
        Optional<PlanToken> approved = Optional.of(operation.options.planToken)
                .filter(text -> !text.isEmpty())
                .map(PlanToken::parse);
        approved.ifPresent(token -> token.checkState(operation));
        report.action(planner.action(operation));
        Planner.Proposal proposal = planner.propose(operation);
        approved.ifPresent(
                token -> token.checkContent(operation, proposal.fingerprint().get()));
        CancelledException.throwIfInterrupted();
        attempt(proposal.target(), Rollout::start);
    }

    private void repeat(StoredRevision newest) {
        int undone = newest.stamp().undoes();
        StoredRevision revision = undone > 0 ? operation.history.find(undone).orElse(newest) : newest;
        Target target = Target.of(operation, revision).takingOwnership(takeOwnership);
        report.action(target.action());
        if (undone == 0 && isResumable(revision)) {
            operation.events.progress("Resuming revision " + revision.number() + " of " + operation.release);
            attempt(target.resumed(operation), Rollout::resume);
            return;
        }
        report.revision(revision);
        report.compare(target.before(), target.objects());
        report.objects(ObjectStates.read(operation, target.objects()));
        RecordedHooks.of(operation, revision).forEach(report::hook);
        if (undone == 0 && revision.summary().succeeded()) {
            return;
        }
        String cause = revision.stamp().cause().isEmpty()
                ? "revision " + revision.number() + " is " + revision.status() + ", and the release has moved on"
                : revision.stamp().cause();
        boolean undoable = undoOnFailure
                && revision.status() == RevisionStatus.FAILED
                && revision.number() == operation.history.latestNumber();
        throw undone > 0 || undoable ? undo(target, cause) : new BerthException(cause);
    }

    private boolean isResumable(StoredRevision revision) {
        return revision.number() == operation.history.latestNumber()
                && (revision.status().isPending()
                        || (revision.status() == RevisionStatus.FAILED
                                && revision.stamp().interruptedStatus().isPending()));
    }

    private void attempt(Target target, Consumer<Rollout> how) {
        try {
            how.accept(new Rollout(operation, target, waitFor(), report));
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            boolean failedForGood = operation
                    .history
                    .find(target.revision().number())
                    .filter(revision -> revision.status() == RevisionStatus.FAILED
                            && !revision.stamp().interrupted())
                    .isPresent();
            throw undoOnFailure && failedForGood ? undo(target, e.getMessage()) : e;
        }
    }

    /** Returns the error that tells both of the failure and of what became of the release. */
    private BerthException undo(Target failed, String cause) {
        boolean install = failed.action() == Deployment.Action.INSTALL;
        Report undoing = report.ofUndoing();
        try {
            operation.events.progress("Revision " + failed.revision().number() + " failed, and is being undone");
            String done = install
                    ? uninstall(failed.revision().number(), undoing)
                    : rollBack(failed.revision().number(), undoing);

            return new BerthException("release " + operation.release.name() + " failed, and has been " + done
                    + " due to rollback-on-failure being set: " + cause);
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            return new BerthException(
                    cause + "\n" + (install ? "Uninstalling" : "Rolling back") + " failed too: " + e.getMessage());
        } finally {
            report.addHooksOf(undoing);
        }
    }

    private String uninstall(int failed, Report undoing) {
        UninstallRequest request = UninstallRequest.builder(operation.release).build();
        new Uninstallation(operation, request, waitFor(), undoing).undo(failed);
        report.uninstalled();
        return "uninstalled";
    }

    private String rollBack(int failed, Report undoing) {
        Optional<StoredRevision> begun =
                operation.history.find(failed + 1).filter(next -> next.stamp().undoes() == failed);
        if (begun.isEmpty()) {
            Target target = new RollbackPlanner(RollbackRequest.LAST_SUCCESSFUL, failed)
                    .propose(operation)
                    .target();
            new Rollout(operation, target, waitFor(), undoing).start();
        } else if (isResumable(begun.get())) {
            new Rollout(operation, Target.of(operation, begun.get()).resumed(operation), waitFor(), undoing).resume();
        } else if (!begun.get().summary().succeeded()) {
            throw new BerthException(begun.get().stamp().cause());
        }
        report.rolledBack(operation.history.get(failed + 1));
        return "rolled back";
    }

    private OperationOptions.Wait waitFor() {
        OperationOptions.Wait asked = operation.options.waitFor;
        return undoOnFailure && asked == OperationOptions.Wait.HOOKS_ONLY ? OperationOptions.Wait.READY : asked;
    }

    private void trim() {
        try {
            if (!Thread.currentThread().isInterrupted()
                    && operation.history.latest().filter(StoredRevision::isOpen).isEmpty()) {
                operation.history.trim(operation.options.historyMax);
            }
        } catch (BerthException e) {
            operation.events.warning("cannot delete old revisions: " + e.getMessage());
        }
    }
}
