package io.jenkins.plugins.berth.engine.release.internal.hook;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.LeaseLostException;
import io.jenkins.plugins.berth.engine.cluster.NotReadyException;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.release.HookRun;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.FailureCollector;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import io.jenkins.plugins.berth.engine.release.internal.store.HookProgress;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook.Phase;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs the hooks of revisions. The record says that a hook is running before its object is made, and that it has ended
 * before its object is deleted, so whoever finds the record after a crash can tell what has run.
 */
public record HookRunner(History history, HookObjects objects, Mask mask, Events events, Clock clock) {

    public void run(int number, String event, Consumer<HookRun> runs) {
        run(number, event, history.get(number).hooks(event), runs);
    }

    /** Skips those that the record knows to have succeeded, and stops at the first failure. */
    public void run(int number, String event, List<StoredHook> hooks, Consumer<HookRun> runs) {
        boolean allDone = hooks.stream().allMatch(hook -> phase(number, event, hook) == Phase.SUCCEEDED);
        try {
            for (StoredHook hook : hooks) {
                List<ReleaseObject> wanted = objects.wanted(event, hook);
                if (!wanted.isEmpty()) {
                    HookLog log = new HookLog();
                    try {
                        if (allDone || isDone(number, event, hook, wanted)) {
                            events.progress("Skipping " + event + " hook "
                                    + wanted.get(0).id() + ", which has succeeded already");
                        } else {
                            execute(number, event, hook, wanted, log);
                        }
                    } finally {
                        runOf(history.get(number), event, hook, log.text()).ifPresent(runs);
                    }
                }
            }
        } catch (HookFailedException failure) {
            FailureCollector failures = new FailureCollector();
            failures.add(failure);
            failures.attempt(() -> deleteByPolicy(number, event, hooks));
            failures.throwIfAny();
        }
        deleteByPolicy(number, event, hooks);
    }

    /** Waits for what an interrupted operation left running, and does the deleting that it did not get to. */
    public void settle(int number) {
        awaitLeftRunning(number);
        StoredRevision revision = history.get(number);
        revision.details().hookEvents().forEach(event -> deleteByPolicy(number, event, revision.hooks(event)));
    }

    /** Records how each such hook ends, and goes on either way. */
    public void awaitLeftRunning(int number) {
        for (StoredHook hook : history.get(number).hooks()) {
            if (hook.lastPhase() == Phase.RUNNING && objects.exist(objects.stored(hook))) {
                awaitLeftRunning(number, hook);
            }
        }
    }

    /** The hooks that a finished operation ran, as far as its record tells. Their logs are not stored. */
    public List<HookRun> recorded(StoredRevision revision) {
        return Stream.of(HookEvents.before(revision.action()), HookEvents.after(revision.action()))
                .flatMap(event ->
                        revision.hooks(event).stream().flatMap(hook -> runOf(revision, event, hook, "").stream()))
                .toList();
    }

    private void awaitLeftRunning(int number, StoredHook hook) {
        String event = hook.events().stream()
                .filter(name -> phase(number, name, hook) == Phase.RUNNING)
                .findFirst()
                .orElse(hook.events().get(0));
        List<ReleaseObject> running = objects.stored(hook);
        events.progress("Waiting for hook " + running.get(0).id() + ", which revision " + number + " left running");
        try {
            objects.await(running, line -> {});
            enter(number, event, hook, Phase.SUCCEEDED);
        } catch (NotReadyException e) {
            events.warning("a hook of revision " + number + " did not succeed: " + e.getMessage());
            enter(number, event, hook, Phase.FAILED);
        }
    }

    /** A hook that does not run, such as a service account, has to be there for the hooks that are still to come. */
    private boolean isDone(int number, String event, StoredHook hook, List<ReleaseObject> wanted) {
        return phase(number, event, hook) == Phase.SUCCEEDED
                && (Kind.runsOnce(wanted.get(0).id()) || objects.exist(wanted));
    }

    private void execute(int number, String event, StoredHook hook, List<ReleaseObject> wanted, HookLog log) {
        ObjectId id = wanted.get(0).id();
        Phase phase = phase(number, event, hook);
        if (phase == Phase.FAILED) {
            throw new HookFailedException(
                    event + " hook " + hook.path() + " failed before the operation was resumed", id);
        }
        boolean started = phase == Phase.RUNNING && objects.exist(wanted);
        events.progress((started ? "Resuming " : "Running ") + event + " hook " + id);
        if (!started) {
            objects.clearTheWay(hook, wanted);
            enter(number, event, hook, Phase.RUNNING);
        }
        try {
            objects.make(wanted, history.get(number).applyMethod());
            objects.await(wanted, line -> log.add(mask.apply(line)));
        } catch (CancelledException | LeaseLostException | UnreachableException outcomeUnknown) {
            throw outcomeUnknown;
        } catch (BerthException e) {
            enter(number, event, hook, Phase.FAILED);
            throw new HookFailedException(
                    event + " hook " + hook.path() + " failed: " + e.failure().problem(),
                    id,
                    e.failure().remedies());
        }
        enter(number, event, hook, Phase.SUCCEEDED);
    }

    private void deleteByPolicy(int number, String event, List<StoredHook> hooks) {
        for (int index = hooks.size() - 1; index >= 0; index--) {
            StoredHook hook = hooks.get(index);
            Phase phase = phase(number, event, hook);
            if (phase != Phase.NOT_STARTED && hook.deletedWhen(phase)) {
                objects.delete(ReleaseObject.ids(objects.stored(hook)));
            }
        }
    }

    private Optional<HookRun> runOf(StoredRevision revision, String event, StoredHook hook, String log) {
        Phase phase = revision.details().phase(event, hook);
        StoredHook now = revision.hooks().get(hook.index());
        Instant completed = phase == Phase.RUNNING ? clock.instant() : now.completed();
        return objects.stored(hook).stream()
                .filter(object -> phase != Phase.NOT_STARTED)
                .findFirst()
                .map(object -> new HookRun(
                        event, mask.apply(object.id()), phase == Phase.SUCCEEDED, now.started(), completed, log));
    }

    private Phase phase(int number, String event, StoredHook hook) {
        return history.get(number).details().phase(event, hook);
    }

    private void enter(int number, String event, StoredHook hook, Phase phase) {
        StoredHook now = history.get(number).hooks().get(hook.index());
        history.noteHook(number, new HookProgress(event, hook.index(), now.runEntering(phase, clock.instant())));
    }
}
