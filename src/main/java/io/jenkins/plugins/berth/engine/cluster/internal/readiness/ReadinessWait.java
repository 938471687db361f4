package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.NotReadyException;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** One wait. It ends when all objects are ready together, on a fault that cannot heal, or at the deadline. */
public final class ReadinessWait {
    /** Most waits are over before this, and so never look at pods or say anything. */
    private static final Duration QUIET_START = Duration.ofMillis(500);

    private static final Duration TICK = Duration.ofSeconds(1);
    /** How long a custom resource's controller has to write a first status. Some kinds never get one. */
    private static final Duration FIRST_STATUS = Duration.ofSeconds(2);

    private final Watch watch;
    private final AwaitedObjects awaited;
    private final WorkloadPods pods;
    private final WaitReport report;
    private final Deadline deadline;
    private final Deadline quiet = Deadline.after(QUIET_START);
    private final Deadline firstStatus = Deadline.after(FIRST_STATUS);
    private final Map<ObjectRef, FaultClocks> clocks = new HashMap<>();
    private Optional<Duration> grace = Optional.empty();
    private Optional<LogRelay> relay = Optional.empty();

    public ReadinessWait(Watch watch, AwaitedObjects awaited, WorkloadPods pods, WaitReport report, Deadline deadline) {
        this.watch = watch;
        this.awaited = awaited;
        this.pods = pods;
        this.report = report;
        this.deadline = deadline;
    }

    public ReadinessWait failingAfter(Optional<Duration> gracePeriod) {
        grace = gracePeriod;
        return this;
    }

    public ReadinessWait relayingLogsTo(LogRelay logs) {
        relay = Optional.of(logs);
        return this;
    }

    public void untilReady() {
        untilNonePending(this::inspect, items -> report.timeout(deadline, items, pods));
        while (awaited.anyAwaitsFirstStatus() && !firstStatus.hasPassed() && !deadline.hasPassed()) {
            awaited.update(watch.next(firstStatus));
            untilNonePending(this::inspect, items -> report.timeout(deadline, items, pods));
        }
    }

    public void untilGone() {
        untilNonePending(item -> {}, items -> report.timeout(deadline, items));
    }

    /** A restart starts the time anew. One that began before the deadline may run past it. */
    public void untilStableFor(Duration time) {
        Restarts restarts = new Restarts(pods);
        while (true) {
            untilReady();
            restarts.sinceLastLook(awaited.all());
            Deadline end = Deadline.after(time);
            report.watchingUntil(end);
            Optional<Restarts.Restart> restart = Optional.empty();
            boolean over = false;
            while (restart.isEmpty() && awaited.pending().isEmpty() && !over) {
                over = end.hasPassed();
                awaited.update(over ? watch.refresh() : watch.next(end));
                restart = restarts.sinceLastLook(awaited.all());
            }
            if (restart.isEmpty() && awaited.pending().isEmpty()) {
                return;
            }
            restart.ifPresent(found -> report.faults(found.item().ref(), List.of(found.fault())));
            if (deadline.hasPassed()) {
                throw report.timeout(
                        deadline, restart.map(found -> List.of(found.item())).orElse(awaited.pending()), pods);
            }
        }
    }

    private void untilNonePending(
            Consumer<AwaitedObjects.Item> inspection, Function<List<AwaitedObjects.Item>, NotReadyException> timeout) {
        while (!awaited.pending().isEmpty()) {
            boolean late = deadline.hasPassed();
            if (late) {
                readOnceMore();
            }
            List<AwaitedObjects.Item> items = awaited.pending();
            if (items.isEmpty()) {
                return;
            }
            if (quiet.hasPassed() || late || items.stream().anyMatch(AwaitedObjects.Item::hasFailedForGood)) {
                items.forEach(inspection);
                if (late) {
                    throw timeout.apply(items);
                }
                report.waitingFor(items);
            }
            awaited.update(watch.next(deadline.atMost(quiet.hasPassed() ? TICK : quiet.remaining())));
        }
    }

    private void readOnceMore() {
        try {
            awaited.update(watch.refresh());
        } catch (ApiException | UnreachableException e) {
            // What the watch last showed is the best there is.
        }
    }

    private void inspect(AwaitedObjects.Item item) {
        List<Map<String, Object>> current = item.live().map(pods::current).orElse(List.of());
        relay.ifPresent(logs -> logs.follow(current));
        List<Fault> faults = new Faults(pods).of(item);
        Optional<Fault> fatal = clocks.computeIfAbsent(item.ref(), ref -> new FaultClocks(grace))
                .fatal(item, faults);
        if (fatal.isPresent()) {
            throw report.failure(item.ref(), fatal.get(), current);
        }
        report.faults(item.ref(), faults);
    }
}
