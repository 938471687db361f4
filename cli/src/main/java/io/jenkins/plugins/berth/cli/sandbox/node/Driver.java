package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Change;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Calls a simulation whenever one of its objects changes or its time has come, and again after an error. */
final class Driver {
    private static final System.Logger LOG = System.getLogger(Driver.class.getName());
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final int LANES = 4;

    private final Simulation simulation;
    private final Map<ObjectRef, Map<String, Object>> objects = new ConcurrentHashMap<>();
    private final Set<ObjectRef> queued = ConcurrentHashMap.newKeySet();
    private final Map<ObjectRef, Future<?>> timers = new ConcurrentHashMap<>();

    /** An object always uses the same single-threaded lane. */
    private final List<ScheduledThreadPoolExecutor> lanes = Stream.generate(() -> new ScheduledThreadPoolExecutor(1))
            .limit(LANES)
            .toList();

    Driver(Simulation simulation) {
        this.simulation = simulation;
        lanes.forEach(lane -> lane.setRemoveOnCancelPolicy(true));
    }

    /** Follows a core kind in all namespaces, in the background. */
    void start(Cluster cluster, String kind) {
        new Thread(() -> follow(cluster, Query.of("v1", kind)), kind).start();
    }

    Optional<Map<String, Object>> find(ObjectRef ref) {
        return Optional.ofNullable(objects.get(ref));
    }

    private void follow(Cluster cluster, Query query) {
        while (!Thread.currentThread().isInterrupted()) {
            try (Watch watch = cluster.watch(query)) {
                List<Map<String, Object>> current = watch.objects(query);
                objects.keySet().retainAll(current.stream().map(ObjectRef::of).collect(Collectors.toSet()));
                current.forEach(this::changed);
                while (true) {
                    watch.next(Deadline.never()).forEach(this::absorb);
                }
            } catch (BerthException lost) {
                // A restarting API server can refuse a watch for a moment.
                LOG.log(Level.WARNING, "watching " + query + " again: " + lost.getMessage());
                pause();
            }
        }
    }

    private static void pause() {
        try {
            Thread.sleep(RETRY.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void absorb(Change change) {
        if (change.type() == Change.Type.DELETED) {
            ObjectRef ref = ObjectRef.of(change.object());
            objects.remove(ref);
            lane(ref).execute(() -> simulation.forget(change.object()));
            enqueue(ref);
        } else {
            changed(change.object());
        }
    }

    private void changed(Map<String, Object> object) {
        objects.put(ObjectRef.of(object), object);
        enqueue(ObjectRef.of(object));
    }

    private ScheduledThreadPoolExecutor lane(ObjectRef ref) {
        return lanes.get(Math.floorMod(ref.hashCode(), LANES));
    }

    private void enqueue(ObjectRef ref) {
        if (queued.add(ref)) {
            lane(ref).execute(() -> run(ref));
        }
    }

    private void run(ObjectRef ref) {
        queued.remove(ref);
        Future<?> timer = timers.remove(ref);
        if (timer != null) {
            timer.cancel(false);
        }
        Duration wait = find(ref).map(this::advance).orElse(Annotations.NEVER);
        if (wait.compareTo(Annotations.NEVER) < 0) {
            timers.put(ref, lane(ref).schedule(() -> enqueue(ref), wait.toMillis() + 1, TimeUnit.MILLISECONDS));
        }
    }

    private Duration advance(Map<String, Object> object) {
        try {
            return simulation.advance(object);
        } catch (RuntimeException e) {
            boolean overtaken = e instanceof ApiException refusal && (refusal.isNotFound() || refusal.isConflict());
            LOG.log(overtaken ? Level.DEBUG : Level.WARNING, ObjectRef.of(object) + ": " + e);
            return RETRY;
        }
    }
}
