package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Moves the cluster to a target revision. Install, upgrade and rollback all take this path. */
final class Rollout {
    private final Operation operation;
    private final Target target;
    private final Report report;
    private final OperationOptions.Wait waitFor;
    private final int number;

    Rollout(Operation operation, Target target, OperationOptions.Wait waitFor, Report report) {
        this.operation = operation;
        this.target = target;
        this.waitFor = waitFor;
        this.report = report;
        this.number = target.revision().number();
    }

    /** Everything that can refuse comes before the first write. */
    void start() {
        Supplier<StoredRevision> store = operation.history.prepare(target.revision());
        LiveObjects live = LiveObjects.metadataOf(operation, ReleaseObject.ids(target.objects()));
        Preflight.checkOwners(operation, target, live);
        Preflight.checkPermissions(operation, target, live);
        LiveObjects definitions = LiveObjects.metadataOf(operation, ReleaseObject.ids(target.definitions()));
        new Applier(operation, Applier.AS_HELM.forced()).apply(target.definitions(), definitions);
        open(store, live);
    }

    /** Carries on with a revision that is stored already. */
    void resume() {
        LiveObjects live = LiveObjects.metadataOf(operation, ReleaseObject.ids(target.objects()));
        Preflight.checkOwners(operation, target, live);
        open(
                () -> operation.history.update(
                        number, revision -> revision.isOpen() ? revision : Closing.reopened(revision)),
                live);
    }

    private void open(Supplier<StoredRevision> store, LiveObjects live) {
        // An interrupt must not fall between storing the revision and learning that it is stored.
        report.revision(Uninterrupted.run(store));
        try {
            report.compare(target.before(), target.objects());
            operation.events.progress(heading());
            converge(live);
        } catch (RuntimeException e) {
            fail(e, live);
            throw e;
        }
        report.revision(Uninterrupted.run(this::commit));
    }

    private void converge(LiveObjects live) {
        HookRunner hooks = new HookRunner(operation, number, report::hook);
        hooks.run(HookEvents.before(target.action()));
        List<ReleaseObject> claimed = target.objects().stream()
                .map(new Ownership(operation.release)::claim)
                .toList();
        List<ObjectStatus> applied = Applier.of(operation).apply(claimed, live);
        Remover remover = new Remover(operation);
        Remover.Removal removal = remover.survey(target.revision().stamp().leftovers());
        report.kept(removal.kept());
        remover.delete(removal, DeleteOptions.BACKGROUND);
        report.objects(await(applied));
        hooks.run(HookEvents.after(target.action()));
    }

    private List<ObjectStatus> await(List<ObjectStatus> applied) {
        if (waitFor == OperationOptions.Wait.HOOKS_ONLY) {
            return applied;
        }
        Predicate<ObjectStatus> awaited = status -> status.state() != ObjectStatus.State.READY
                && (waitFor == OperationOptions.Wait.READY_AND_JOBS
                        || !status.object().isJob());
        Deadline deadline = operation.newDeadline();
        List<ObjectRef> refs = applied.stream()
                .filter(awaited)
                .map(status -> status.object().ref())
                .toList();
        operation.readiness(deadline).awaitReady(refs, deadline);
        return applied.stream()
                .map(status ->
                        awaited.test(status) ? new ObjectStatus(status.object(), ObjectStatus.State.READY, "") : status)
                .toList();
    }

    /** The old one first: at no moment are two revisions deployed. */
    private StoredRevision commit() {
        History history = operation.history;
        for (int old : superseded()) {
            history.update(
                    old,
                    revision -> revision.status() == RevisionStatus.UNINSTALLED
                            ? revision.withStatus(RevisionStatus.SUPERSEDED, "superseded by new release")
                            : revision.withStatus(RevisionStatus.SUPERSEDED));
        }
        boolean described = !operation.options.description.isEmpty()
                && target.revision().stamp().undoes() == 0;
        return history.update(number, revision -> revision.withStatus(
                        RevisionStatus.DEPLOYED,
                        described ? operation.mask.apply(operation.options.description) : Closing.success(revision))
                .withStamp(stamp -> stamp.withLeftovers(List.of())));
    }

    /** With no deployed revision, Helm supersedes the failed one that it upgrades or the uninstalled one it replaces. */
    private List<Integer> superseded() {
        List<Integer> deployed = operation.history.deployedNumbers();
        if (!deployed.isEmpty()
                || target.action() == Deployment.Action.ROLLBACK
                || target.revision().stamp().replaces() > 0) {
            return deployed;
        }
        RevisionStatus replaced =
                target.action() == Deployment.Action.INSTALL ? RevisionStatus.UNINSTALLED : RevisionStatus.FAILED;
        return operation.history.heads().stream()
                .filter(head -> head.number() == number - 1 && head.status() == replaced)
                .map(RevisionHead::number)
                .toList();
    }

    private void fail(RuntimeException failure, LiveObjects before) {
        boolean closed = Closing.after(failure, operation, number);
        report.revision(operation.history.get(number));
        if (!closed) {
            return;
        }
        report.objects(ObjectStates.read(operation, target.objects()));
        if (operation.options.cleanupOnFailure && target.action() != Deployment.Action.INSTALL) {
            Remover remover = new Remover(operation);
            List<ObjectId> created = ReleaseObject.ids(target.objects()).stream()
                    .filter(id -> before.find(id).isEmpty())
                    .toList();
            try {
                remover.delete(remover.survey(created), DeleteOptions.BACKGROUND);
            } catch (BerthException e) {
                operation.events.warning("cannot clean up after the failure: " + e.getMessage());
            }
        }
    }

    private String heading() {
        String verb =
                switch (target.action()) {
                    case INSTALL -> "Installing ";
                    case UPGRADE -> "Upgrading ";
                    default -> "Rolling back ";
                };
        return verb + operation.release + ": revision " + number + ", chart "
                + target.revision().summary().chart();
    }
}
