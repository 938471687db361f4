package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Health;
import io.jenkins.plugins.berth.engine.cluster.NotReadyException;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One wait: follows the objects, reports progress, and gives up early on a fault that outlasts the grace period. */
public final class ReadinessWait {
    /** Most waits are over before this, and so never look at pods or say anything. */
    private static final Duration QUIET_START = Duration.ofMillis(500);

    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration REMINDER = Duration.ofSeconds(30);
    private static final int MOST_NAMED = 5;
    private static final int MOST_DIAGNOSED = 3;

    private final Cluster cluster;
    private final Supplier<Diagnosis> diagnosis;
    private final Events events;
    private final Duration grace;
    private final Deadline deadline;
    private final Map<String, Deadline> graceEnds = new HashMap<>();
    private @Nullable LogRelay relay;
    private boolean looksAtPods = true;
    private String reported = "";
    private Deadline nextReport = Deadline.after(Duration.ZERO);
    private Deadline nextReminder = Deadline.never();

    public ReadinessWait(
            Cluster cluster, Supplier<Diagnosis> diagnosis, Events events, Duration grace, Deadline deadline) {
        this.cluster = cluster;
        this.diagnosis = diagnosis;
        this.events = events;
        this.grace = grace;
        this.deadline = deadline;
    }

    public ReadinessWait relayingLogsTo(LogRelay logs) {
        relay = logs;
        return this;
    }

    public ReadinessWait ignoringPods() {
        looksAtPods = false;
        return this;
    }

    public void run(List<ObjectRef> objects, Function<Optional<Map<String, Object>>, Health> judge) {
        try (Watch watch = cluster.watch()) {
            AwaitedObjects awaited = new AwaitedObjects(cluster, watch, objects, judge);
            WorkloadPods pods = new WorkloadPods(watch, events);
            Deadline quiet = Deadline.after(QUIET_START);
            while (!awaited.isEmpty()) {
                boolean ended = awaited.items().stream().anyMatch(AwaitedObjects.Item::hasFailedForGood);
                if (quiet.hasPassed() || deadline.hasPassed() || ended) {
                    inspect(awaited.items(), pods);
                }
                awaited.update(watch.next(deadline.atMost(quiet.hasPassed() ? TICK : quiet.remaining())));
            }
        } catch (NotReadyException e) {
            finishLogs(objects);
            throw e;
        }
        finishLogs(objects);
    }

    private void finishLogs(List<ObjectRef> objects) {
        if (relay != null) {
            objects.forEach(relay::finish);
        }
    }

    private void inspect(List<AwaitedObjects.Item> items, WorkloadPods pods) {
        for (AwaitedObjects.Item item : items) {
            List<Map<String, Object>> current = currentPods(item, pods);
            if (relay != null) {
                relay.follow(current);
            }
            failOnLastingFault(item, current, pods);
        }
        if (deadline.hasPassed()) {
            throw timeout(items, pods);
        }
        report(items);
    }

    private List<Map<String, Object>> currentPods(AwaitedObjects.Item item, WorkloadPods pods) {
        return looksAtPods ? item.live().map(pods::current).orElse(List.of()) : List.of();
    }

    private void failOnLastingFault(AwaitedObjects.Item item, List<Map<String, Object>> current, WorkloadPods pods) {
        if (item.health().state() != Health.State.FAILED) {
            graceEnds.remove(item.ref().identity());
        } else if (item.hasFailedForGood() || outlastsGrace(item.ref().identity())) {
            throw new NotReadyException(item.ref() + " failed: " + item.health().detail()
                    + diagnosis.get().of(item.ref(), current));
        }
        for (Map<String, Object> pod : current) {
            // A crashing container is not in back-off all the time, so its grace period does not start anew.
            Optional<PodFault> fault = PodFault.of(pod, () -> pods.mountFailures(pod))
                    .filter(found ->
                            outlastsGrace(Tree.of(pod, "metadata", "uid").string() + found.summary()));
            if (fault.isPresent()) {
                throw new NotReadyException(item.ref() + " failed: "
                        + fault.get().summary() + diagnosis.get().of(item.ref(), List.of(pod)));
            }
        }
    }

    private boolean outlastsGrace(String fault) {
        return graceEnds.computeIfAbsent(fault, first -> Deadline.after(grace)).hasPassed();
    }

    private NotReadyException timeout(List<AwaitedObjects.Item> items, WorkloadPods pods) {
        StringBuilder message = new StringBuilder("timed out after " + deadline + " waiting for " + names(items));
        if (looksAtPods) {
            for (AwaitedObjects.Item item : items.subList(0, Math.min(MOST_DIAGNOSED, items.size()))) {
                message.append(diagnosis
                        .get()
                        .of(item.ref(), item.live().map(pods::all).orElse(List.of())));
            }
        }
        return new NotReadyException(message.toString());
    }

    private void report(List<AwaitedObjects.Item> items) {
        String line = "Waiting for " + names(items);
        if ((line.equals(reported) ? nextReminder : nextReport).hasPassed()) {
            events.progress(line);
            reported = line;
            nextReport = Deadline.after(TICK);
            nextReminder = Deadline.after(REMINDER);
        }
    }

    private static String names(List<AwaitedObjects.Item> items) {
        String named = items.stream().limit(MOST_NAMED).map(Object::toString).collect(Collectors.joining(", "));
        return items.size() > MOST_NAMED ? named + " and " + (items.size() - MOST_NAMED) + " more" : named;
    }
}
