package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.ReleaseObject.ids;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.LeaseLostException;
import io.jenkins.plugins.berth.engine.cluster.NotReadyException;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.release.StoredHook.Phase;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs the hooks of one revision. The record says that a hook is running before its object is made, and that it has
 * ended before its object is deleted, so whoever finds the record after a crash can tell what has run.
 */
final class HookRunner {
    private final Operation operation;
    private final int number;
    private final Consumer<HookRun> runs;

    HookRunner(Operation operation, int number, Consumer<HookRun> runs) {
        this.operation = operation;
        this.number = number;
        this.runs = runs;
    }

    void run(String event) {
        if (operation.options.hooks) {
            run(event, revision().hooks(event));
        }
    }

    /** Skips those that the record knows to have succeeded, and stops at the first failure. */
    void run(String event, List<StoredHook> hooks) {
        try {
            hooks.forEach(hook -> run(event, hook));
        } catch (HookFailedException failure) {
            Failures failures = new Failures();
            failures.add(failure);
            failures.attempt(() -> deleteByPolicy(event, hooks));
            failures.throwIfAny();
        }
        deleteByPolicy(event, hooks);
    }

    /** Waits for what an interrupted operation left running, and does the deleting that it did not get to. */
    void settle() {
        for (StoredHook hook : revision().hooks()) {
            if (hook.lastPhase() == Phase.RUNNING) {
                settle(hook);
            }
        }
        revision()
                .stamp()
                .hookEvents()
                .forEach(event -> deleteByPolicy(event, revision().hooks(event)));
    }

    private void settle(StoredHook hook) {
        String event = hook.events().stream()
                .filter(name -> revision().stamp().phase(name, hook) == Phase.RUNNING)
                .findFirst()
                .orElse(hook.events().get(0));
        List<ReleaseObject> objects = operation.catalog.stored(hook.manifests());
        if (!exists(objects)) {
            return;
        }
        operation.events.progress(
                "Waiting for hook " + objects.get(0).id() + ", which revision " + number + " left running");
        try {
            await(objects, new HookLog());
            enter(event, hook, Phase.SUCCEEDED);
        } catch (NotReadyException e) {
            operation.events.warning("a hook of revision " + number + " did not succeed: " + e.getMessage());
            enter(event, hook, Phase.FAILED);
        }
    }

    private void run(String event, StoredHook hook) {
        Phase phase = revision().stamp().phase(event, hook);
        List<ReleaseObject> objects = objects(event, hook);
        if (objects.isEmpty()) {
            return;
        }
        HookLog log = new HookLog();
        try {
            if (phase == Phase.FAILED) {
                throw new HookFailedException(
                        event + " hook " + hook.path() + " failed before the operation was resumed");
            }
            if (phase != Phase.SUCCEEDED) {
                execute(event, hook, objects, log);
            }
        } finally {
            report(event, hook, objects.get(0).id(), log);
        }
    }

    private void execute(String event, StoredHook hook, List<ReleaseObject> objects, HookLog log) {
        boolean started = revision().stamp().phase(event, hook) == Phase.RUNNING && exists(objects);
        operation.events.progress((started ? "Resuming " : "Running ") + event + " hook "
                + objects.get(0).id());
        LiveObjects live = LiveObjects.metadataOf(operation, ids(objects));
        if (!started) {
            clearTheWay(hook, objects, live);
            enter(event, hook, Phase.RUNNING);
        }
        try {
            Applier.of(operation).apply(objects, live);
            await(objects, log);
        } catch (CancelledException | LeaseLostException | UnreachableException outcomeUnknown) {
            throw outcomeUnknown;
        } catch (BerthException e) {
            enter(event, hook, Phase.FAILED);
            throw new HookFailedException(event + " hook " + hook.path() + " failed: " + e.getMessage());
        }
        enter(event, hook, Phase.SUCCEEDED);
    }

    private void clearTheWay(StoredHook hook, List<ReleaseObject> objects, LiveObjects live) {
        List<ObjectId> present =
                ids(objects).stream().filter(id -> live.find(id).isPresent()).toList();
        for (ObjectId id : present) {
            live.find(id).flatMap(new Ownership(operation.release)::otherOwner).ifPresent(owner -> {
                throw new HookFailedException(
                        hook.path() + ": hook " + id + " would replace an object of release " + owner + "; rename it");
            });
        }
        if (hook.deletedWhen(Phase.NOT_STARTED)) {
            Deadline deadline = operation.newDeadline();
            operation.readiness(deadline).awaitDeleted(delete(present), deadline);
        } else {
            present.stream()
                    .filter(ObjectId::runsOnce)
                    .forEach(
                            id -> operation.events.warning(
                                    hook.path() + ": " + id
                                            + " is left from an earlier run and will not run again; add before-hook-creation to its delete policy"));
        }
    }

    private void await(List<ReleaseObject> objects, HookLog log) {
        Deadline deadline = operation.newDeadline();
        for (ReleaseObject object : objects) {
            operation.readiness(deadline).awaitCompleted(object.id().ref(), deadline, line -> {
                log.add(operation.mask.apply(line));
                operation.events.progress(object.id().name() + " | " + line);
            });
        }
    }

    private void deleteByPolicy(String event, List<StoredHook> hooks) {
        for (int index = hooks.size() - 1; index >= 0; index--) {
            StoredHook hook = hooks.get(index);
            Phase phase = revision().stamp().phase(event, hook);
            if (phase != Phase.NOT_STARTED && hook.deletedWhen(phase)) {
                delete(ids(operation.catalog.stored(hook.manifests())));
            }
        }
    }

    private List<ObjectRef> delete(List<ObjectId> ids) {
        List<ObjectRef> doomed = ids.stream()
                .filter(id -> !id.isDefinition() && operation.catalog.isServed(id))
                .map(ObjectId::ref)
                .toList();
        doomed.forEach(operation.cluster::delete);
        return doomed;
    }

    /** A delete hook in an API version that the cluster has dropped must not keep its release alive for ever. */
    private List<ReleaseObject> objects(String event, StoredHook hook) {
        List<Manifest> manifest = hook.manifests();
        if (event.endsWith("-delete")
                && !ids(Catalog.unplaced(manifest)).stream().allMatch(operation.catalog::isServed)) {
            operation.events.warning(
                    "skipping " + event + " hook " + hook.path() + ": the cluster no longer serves its kind");
            return List.of();
        }
        return operation.catalog.wanted(manifest);
    }

    private void report(String event, StoredHook hook, ObjectId id, HookLog log) {
        Phase phase = revision().stamp().phase(event, hook);
        StoredHook now = revision().hooks().get(hook.index());
        if (phase != Phase.NOT_STARTED) {
            Instant completed = phase == Phase.RUNNING ? operation.clock.instant() : now.completed();
            runs.accept(new HookRun(
                    event, operation.mask.apply(id), phase == Phase.SUCCEEDED, now.started(), completed, log.text()));
        }
    }

    private boolean exists(List<ReleaseObject> objects) {
        LiveObjects live = LiveObjects.metadataOf(operation, ids(objects));
        return objects.stream().anyMatch(object -> live.find(object.id()).isPresent());
    }

    private void enter(String event, StoredHook hook, Phase phase) {
        operation.history.update(number, revision -> revision.withPhase(event, hook, phase, operation.clock.instant()));
    }

    private StoredRevision revision() {
        return operation.history.get(number);
    }
}
