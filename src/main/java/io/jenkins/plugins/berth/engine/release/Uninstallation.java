package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Removes a release under its Lease. The history goes only once the objects have, so a failure can be retried. */
final class Uninstallation {
    private final Operation operation;
    private final UninstallRequest request;
    private final OperationOptions.Wait waitFor;
    private final Report report;
    private final History history;

    Uninstallation(Operation operation, UninstallRequest request, OperationOptions.Wait waitFor, Report report) {
        this.operation = operation;
        this.request = request;
        this.waitFor = waitFor;
        this.report = report;
        this.history = operation.history;
    }

    void run() {
        if (history.latestNumber() == 0 && request.ignoreNotFound) {
            return;
        }
        StoredRevision latest = history.get(0);
        if (latest.status() == RevisionStatus.UNINSTALLED) {
            finishAgain(latest);
            return;
        }
        // Two uninstalls want the same, so one that is under way is joined rather than waited out.
        if (!isUnderWay(latest)) {
            Recovery.run(operation);
        }
        remove(0);
    }

    /** Uninstalls the release because its install has failed. */
    void undo(int failed) {
        if (history.get(0).status() == RevisionStatus.UNINSTALLED) {
            history.purge();
        } else {
            remove(failed);
        }
    }

    void dryRun() {
        if (history.latestNumber() > 0 || !request.ignoreNotFound) {
            report.revision(history.get(0));
            report.compare(operation.objectsOf(history.get(0)), List.of());
        }
    }

    private void finishAgain(StoredRevision uninstalled) {
        if (request.keepHistory && !uninstalled.stamp().operation().equals(operation.id)) {
            throw new BerthException("the release named \"" + operation.release.name() + "\" is already deleted");
        }
        report.revision(uninstalled);
        if (!request.keepHistory) {
            history.purge();
        }
    }

    private static boolean isUnderWay(StoredRevision latest) {
        return latest.status() == RevisionStatus.UNINSTALLING
                || (latest.status() == RevisionStatus.FAILED
                        && latest.stamp().interruptedStatus() == RevisionStatus.UNINSTALLING);
    }

    private void remove(int undoes) {
        StoredRevision before = history.get(0);
        int number = before.number();
        List<ReleaseObject> objects = operation.objectsOf(before);
        Map<String, ObjectId> footprint = Footprint.of(operation);
        List<ReleaseObject> kept = objects.stream()
                .filter(object -> Ownership.isKept(object.body()))
                .toList();
        kept.forEach(object -> footprint.remove(object.id().identity()));
        // The Lease and the history are in the release's namespace, so that goes last if it is the chart's to delete.
        Map<Boolean, List<ObjectId>> last = footprint.values().stream()
                .collect(Collectors.partitioningBy(id -> id.isNamespaceOf(operation.release)));
        Remover remover = new Remover(operation);
        report.revision(
                Uninterrupted.run(() -> history.update(number, revision -> begin(revision, undoes, footprint))));
        operation.events.progress("Uninstalling " + operation.release);
        HookRunner hooks = new HookRunner(operation, number, report::hook);
        Failures failures = new Failures();
        try {
            runBeforeHooks(hooks, before);
            Remover.Removal removal = remover.survey(last.getOrDefault(false, List.of()));
            report.kept(ReleaseObject.ids(kept));
            report.kept(removal.kept());
            report.compare(
                    objects.stream()
                            .filter(object -> removal.doomed().contains(object.id()))
                            .toList(),
                    List.of());
            delete(remover, removal);
            runAfterHooks(hooks, failures);
        } catch (RuntimeException e) {
            if (history.get(number).isOpen()) {
                Closing.after(e, operation, number);
            }
            report.revision(history.get(number));
            throw e;
        }
        finish(number);
        failures.attempt(() -> delete(remover, remover.survey(last.getOrDefault(true, List.of()))));
        failures.throwIfAny();
    }

    private StoredRevision begin(StoredRevision revision, int undoes, Map<String, ObjectId> footprint) {
        boolean joined = isUnderWay(revision);
        Set<ObjectId> own = Set.copyOf(ReleaseObject.ids(operation.objectsOf(revision)));
        List<ObjectId> others =
                footprint.values().stream().filter(id -> !own.contains(id)).toList();
        return revision.withStatus(RevisionStatus.UNINSTALLING, "Deletion in progress (or silently failed)")
                .withInfo("deleted", Timestamps.write(operation.clock.instant()))
                .withStamp(stamp -> (joined
                                ? stamp
                                : stamp.withoutPhases(HookEvents.before(Action.UNINSTALL))
                                        .withoutPhases(HookEvents.after(Action.UNINSTALL)))
                        .withCause(undoes > 0 ? stamp.cause() : "")
                        .withoutInterruption()
                        .withOperation(operation.id)
                        .withLeftovers(others)
                        .undoing(undoes));
    }

    /** Nothing is deleted yet if such a hook fails, so the release stays what it was. */
    private void runBeforeHooks(HookRunner hooks, StoredRevision before) {
        try {
            hooks.run(HookEvents.before(Action.UNINSTALL));
        } catch (HookFailedException e) {
            if (!isUnderWay(before)) {
                history.update(before.number(), now -> now.withInfoOf(before).withStamp(stamp -> before.stamp()));
            }
            throw e;
        }
    }

    /** The objects are gone by now, so as in Helm the uninstall is completed even if such a hook fails. */
    private static void runAfterHooks(HookRunner hooks, Failures failures) {
        try {
            hooks.run(HookEvents.after(Action.UNINSTALL));
        } catch (HookFailedException e) {
            failures.add(new BerthException("the release is uninstalled, but " + e.getMessage()));
        }
    }

    private void delete(Remover remover, Remover.Removal removal) {
        remover.delete(
                removal,
                switch (request.cascade) {
                    case BACKGROUND -> DeleteOptions.BACKGROUND;
                    case FOREGROUND -> DeleteOptions.FOREGROUND;
                    case ORPHAN -> DeleteOptions.ORPHAN;
                });
        if (waitFor != OperationOptions.Wait.HOOKS_ONLY) {
            Deadline deadline = operation.newDeadline();
            operation
                    .readiness(deadline)
                    .awaitDeleted(removal.doomed().stream().map(ObjectId::ref).toList(), deadline);
        }
    }

    private void finish(int number) {
        for (int old : history.deployedNumbers()) {
            history.update(old, revision -> revision.withStatus(RevisionStatus.SUPERSEDED));
        }
        String description = operation.options.description.isEmpty()
                ? "Uninstallation complete"
                : operation.mask.apply(operation.options.description);
        report.revision(history.update(number, revision -> revision.withStatus(RevisionStatus.UNINSTALLED, description)
                .withStamp(stamp -> request.keepHistory ? stamp : stamp.withPurging())));
        if (!request.keepHistory) {
            history.purge();
        }
    }
}
