package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.internal.plan.Planner;
import io.jenkins.plugins.berth.engine.release.internal.plan.RollbackGoal;
import io.jenkins.plugins.berth.engine.release.internal.plan.RollbackPlanner;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevisions;
import io.jenkins.plugins.berth.engine.release.internal.state.ReleaseState;
import io.jenkins.plugins.berth.engine.release.internal.state.StateObserver;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.time.Clock;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Undoes a revision that has failed: an install by an uninstall, and anything else by a rollback. */
public record Undoing(
        StateObserver observer,
        TargetRevisions targets,
        Rollout rollout,
        Uninstallation uninstallation,
        Clock clock,
        Events events) {

    /** Returns the error that tells both of the failure and of what became of the release. */
    BerthException undo(StoredRevision failed, Failure cause, DeploymentReport report) {
        boolean install = failed.action() == Deployment.Action.INSTALL;
        DeploymentReport undoing = report.ofUndoing();
        try {
            events.progress("Revision " + failed.number() + " failed, and is being undone");
            if (install) {
                uninstallation.undo(failed.number(), undoing);
                report.uninstalled();
            } else {
                report.rolledBack(rollBack(failed.number(), undoing));
            }
            return new BerthException(
                    cause.describedAs("release " + failed.release().name() + " failed, and has been "
                            + (install ? "uninstalled" : "rolled back") + " due to rollback-on-failure being set: "
                            + cause.problem()));
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            Failure both = cause.describedAs(cause.problem() + "\n" + (install ? "Uninstalling" : "Rolling back")
                    + " failed too: " + e.failure().problem());
            return new BerthException(both.remediedBy(e.failure().remedies()));
        } finally {
            report.addHooksOf(undoing);
        }
    }

    private StoredRevision rollBack(int failed, DeploymentReport undoing) {
        History history = targets.history();
        ReleaseState state = observer.observe().atRest();
        Optional<StoredRevision> begun =
                history.find(failed + 1).filter(next -> next.details().undoes() == failed);
        if (begun.isEmpty()) {
            Planner planner = new RollbackPlanner(RollbackGoal.undoing(failed), targets, clock, events);
            rollout.start(planner.propose(state).target(), undoing, changes -> {});
        } else if (state.unfinished().equals(begun)) {
            rollout.resume(targets.ofUnfinished(begun.get()), undoing, UnaryOperator.identity());
        } else if (!begun.get().summary().succeeded()) {
            throw new BerthException(begun.get().details().cause());
        }
        return history.get(failed + 1);
    }
}
