package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.FailureCollector;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import io.jenkins.plugins.berth.engine.release.internal.Uninterrupted;
import io.jenkins.plugins.berth.engine.release.internal.apply.remove.Removal;
import io.jenkins.plugins.berth.engine.release.internal.apply.remove.Remover;
import io.jenkins.plugins.berth.engine.release.internal.hook.HookFailedException;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevisions;
import io.jenkins.plugins.berth.engine.release.internal.state.ReleaseState;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionDetails;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Removes a release under its Lease. The history goes only once the objects have, so a failure can be retried. */
public record Uninstallation(
        UninstallTerms terms,
        RolloutRules rules,
        Recovery recovery,
        TargetRevisions targets,
        Remover remover,
        Waits waits,
        Clock clock,
        Events events) {

    public void run(DeploymentReport report) {
        History history = targets.history();
        ReleaseState state = recovery.observer().observe().atRest();
        if (state instanceof ReleaseState.Unreadable) {
            state = withoutUnreadableRecords();
            if (state instanceof ReleaseState.Absent) {
                history.purge();
                return;
            }
        }
        StoredRevision latest = history.get(0);
        if (wasInstalledAfterThisWasAsked(latest)) {
            events.warning("release " + history.release() + " was installed after this uninstall was first tried,"
                    + " so it is left as it is");
        } else if (state.isGone()) {
            finishAgain(latest, report);
        } else if (state instanceof ReleaseState.Uninstalling) {
            // Two uninstalls want the same, so one that is under way is joined rather than waited out.
            remove(0, report);
        } else {
            recovery.run();
            remove(0, report);
        }
    }

    /** Uninstalls the release because its install has failed. */
    void undo(int failed, DeploymentReport report) {
        if (recovery.observer().observe().isGone()) {
            targets.history().purge();
        } else {
            remove(failed, report);
        }
    }

    public void dryRun(DeploymentReport report) {
        StoredRevision latest = targets.history().get(0);
        report.revision(latest);
        report.compare(targets.catalog().objectsOf(latest.manifest()), List.of());
    }

    private ReleaseState withoutUnreadableRecords() {
        for (Failure damage : targets.history().setUnreadableAside()) {
            events.warning(damage.problem() + "; an object that only this revision had stays in the cluster");
        }
        return recovery.observer().observe().atRest();
    }

    /** A finished uninstall leaves no trace but what history it keeps, so only the time tells. */
    private boolean wasInstalledAfterThisWasAsked(StoredRevision latest) {
        History history = targets.history();
        if (terms.askedAt().isEmpty()) {
            return false;
        }
        return history.madeBy(targets.caller().operationId())
                .map(own -> own.number() < latest.number())
                .orElseGet(() ->
                        history.currentInstallTime().isAfter(terms.askedAt().get()));
    }

    private void finishAgain(StoredRevision uninstalled, DeploymentReport report) {
        if (terms.keepsHistory()
                && !uninstalled.details().wasMadeBy(targets.caller().operationId())) {
            throw new BerthException(
                    "the release named \"" + uninstalled.release().name() + "\" is already deleted");
        }
        report.revision(uninstalled);
        if (!terms.keepsHistory()) {
            targets.history().purge();
        }
    }

    private void remove(int undoes, DeploymentReport report) {
        History history = targets.history();
        StoredRevision before = history.get(0);
        int number = before.number();
        List<ReleaseObject> objects = targets.catalog().objectsOf(before.manifest());
        Map<String, ObjectId> live = targets.possiblyLive();
        Map<String, Map<String, Object>> adopted = targets.adopted();
        if (terms.adopted() == UninstallTerms.Adopted.RESTORE) {
            adopted.putAll(before.details().everAdopted());
        }
        List<ReleaseObject> kept = objects.stream()
                .filter(object -> Ownership.isKept(object.body())
                        && !adopted.containsKey(object.id().identity()))
                .toList();
        kept.forEach(object -> live.remove(object.id().identity()));
        // The Lease and the history are in the release's namespace, so that goes last if it is the chart's to delete.
        Map<Boolean, List<ObjectId>> last = live.values().stream()
                .collect(Collectors.partitioningBy(id -> Kind.isNamespaceOf(history.release(), id)));

        if (undoes == 0
                && rules.has(RolloutRules.Extra.RUN_HOOKS)
                && !before.hooks(HookEvents.before(Action.UNINSTALL)).isEmpty()) {
            // Such a hook often drains or drops what the objects serve.
            remover.checkPermitted(
                    remover.survey(last.getOrDefault(false, List.of()), adopted, Removal.Purpose.UNINSTALL));
        }
        report.revision(Uninterrupted.run(() -> history.update(number, revision -> begin(revision, undoes, live))));
        events.progress("Uninstalling " + history.release());
        FailureCollector failures = new FailureCollector();
        try {
            runBeforeHooks(before, report);
            Removal removal = remover.survey(last.getOrDefault(false, List.of()), adopted, Removal.Purpose.UNINSTALL);
            report.kept(ReleaseObject.ids(kept));

            report.compare(
                    objects.stream()
                            .filter(object -> removal.doomed().contains(object.id()))
                            .toList(),
                    List.of());
            delete(removal, report);
            runAfterHooks(number, report, failures);
        } catch (RuntimeException e) {
            recovery.statuses().closeAfter(e, number);
            report.revision(history.get(number));
            throw e;
        }
        report.revision(recovery.statuses()
                .uninstall(
                        number,
                        rules.description(),
                        details -> terms.keepsHistory() ? details : details.withPurging()));
        if (!terms.keepsHistory()) {
            history.purge();
        }
        failures.attempt(() ->
                delete(remover.survey(last.getOrDefault(true, List.of()), adopted, Removal.Purpose.UNINSTALL), report));
        failures.throwIfAny();
    }

    private StoredRevision begin(StoredRevision revision, int undoes, Map<String, ObjectId> live) {
        Set<ObjectId> own = Set.copyOf(ReleaseObject.ids(targets.catalog().objectsOf(revision.manifest())));
        List<ObjectId> others =
                live.values().stream().filter(id -> !own.contains(id)).toList();
        return revision.withStatus(RevisionStatus.UNINSTALLING, "Deletion in progress (or silently failed)")
                .withInfo("deleted", Timestamps.write(clock.instant()))
                .withDetails(details -> hooksToKeep(revision)
                        .withCause(undoes > 0 ? details.cause() : "")
                        .withoutInterruption()
                        .withOperation(targets.caller().operationId())
                        .withLeftovers(others)
                        .undoing(undoes));
    }

    /** An uninstall that joins another leaves out the hooks that have succeeded, and gives a failed one another try. */
    private RevisionDetails hooksToKeep(StoredRevision revision) {
        RevisionDetails details = revision.details();
        if (!revision.wasUninstallBegun()) {
            return details.withoutPhases(HookEvents.before(Action.UNINSTALL))
                    .withoutPhases(HookEvents.after(Action.UNINSTALL));
        }
        if (!rules.has(RolloutRules.Extra.RUN_HOOKS)) {
            return details.keepingHooks(Set.of(StoredHook.Phase.SUCCEEDED));
        }
        return details.wasMadeBy(targets.caller().operationId())
                ? details
                : details.keepingHooks(Set.of(StoredHook.Phase.SUCCEEDED, StoredHook.Phase.RUNNING));
    }

    /** Nothing is deleted yet if such a hook fails, so the release stays what it was. */
    private void runBeforeHooks(StoredRevision before, DeploymentReport report) {
        try {
            runHooks(before.number(), HookEvents.before(Action.UNINSTALL), report);
        } catch (HookFailedException e) {
            if (!before.wasUninstallBegun()) {
                targets.history().update(before.number(), now -> now.withInfoOf(before)
                        .withDetails(details -> before.details()));
            }
            throw e;
        }
    }

    /** The objects are gone by now, so as in Helm the uninstall is completed even if such a hook fails. */
    private void runAfterHooks(int number, DeploymentReport report, FailureCollector failures) {
        try {
            runHooks(number, HookEvents.after(Action.UNINSTALL), report);
        } catch (HookFailedException e) {
            failures.add(new BerthException("the release is uninstalled, but " + e.getMessage(), e));
        }
    }

    private void runHooks(int number, String event, DeploymentReport report) {
        if (rules.has(RolloutRules.Extra.RUN_HOOKS)) {
            recovery.hooks().run(number, event, report::hook);
        }
    }

    private void delete(Removal removal, DeploymentReport report) {
        report.kept(removal.staying());
        remover.carryOut(
                removal,
                switch (terms.cascade()) {
                    case BACKGROUND -> DeleteOptions.BACKGROUND;
                    case FOREGROUND -> DeleteOptions.FOREGROUND;
                    case ORPHAN -> DeleteOptions.ORPHAN;
                });
        if (rules.waitFor() != OperationOptions.Wait.HOOKS_ONLY) {
            waits.untilDeleted(removal.doomed().stream().map(ObjectId::ref).toList());
        }
    }
}
