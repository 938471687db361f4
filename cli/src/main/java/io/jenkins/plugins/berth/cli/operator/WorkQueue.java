package io.jenkins.plugins.berth.cli.operator;

import io.jenkins.plugins.berth.cli.operator.internal.cache.ResourceKey;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Decides when each resource runs: one run of it at a time, a bounded number in all, and later after each failure. */
final class WorkQueue {
    /** What a run asks for next. */
    sealed interface Next {
        record OnChange() implements Next {}

        record After(Duration delay) implements Next {}

        record Retry() implements Next {}
    }

    record Limits(int overall, ToIntFunction<Kind> perKind) {}

    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(15);

    private final Limits limits;
    private final Function<ResourceKey, Next> reconciler;
    private final Executor workers;
    private final ScheduledExecutorService timer;
    private final Set<ResourceKey> waiting = new LinkedHashSet<>();
    private final Set<ResourceKey> running = new HashSet<>();
    private final Map<ResourceKey, Future<?>> scheduled = new HashMap<>();
    private final Map<ResourceKey, Integer> failures = new HashMap<>();
    private boolean stopped;

    WorkQueue(Limits limits, Function<ResourceKey, Next> reconciler, Executor workers, ScheduledExecutorService timer) {
        this.limits = limits;
        this.reconciler = reconciler;
        this.workers = workers;
        this.timer = timer;
    }

    static Duration backOff(int failures) {
        Duration doubled = Duration.ofSeconds(1L << Math.min(failures - 1, 20));
        return doubled.compareTo(LONGEST_BACK_OFF) < 0 ? doubled : LONGEST_BACK_OFF;
    }

    /** Any number of calls during a run lead to one more run. */
    synchronized void add(ResourceKey key) {
        waiting.add(key);
        startWhatFits();
    }

    synchronized int depth() {
        return waiting.size();
    }

    /** Starts no more runs. */
    synchronized void stop() {
        stopped = true;
    }

    /** Whether all runs ended in time. */
    synchronized boolean awaitIdle(Duration patience) throws InterruptedException {
        long end = System.nanoTime() + patience.toNanos();
        while (!running.isEmpty() && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
        return running.isEmpty();
    }

    private void startWhatFits() {
        while (!stopped && running.size() < limits.overall()) {
            ResourceKey key =
                    waiting.stream().filter(this::mayStart).findFirst().orElse(null);
            if (key == null) {
                return;
            }
            waiting.remove(key);
            running.add(key);
            Future<?> superseded = scheduled.remove(key);
            if (superseded != null) {
                superseded.cancel(false);
            }
            workers.execute(() -> finished(key, reconciler.apply(key)));
        }
    }

    private boolean mayStart(ResourceKey key) {
        long ofItsKind = running.stream()
                .filter(other -> other.kind().equals(key.kind()))
                .count();
        return !running.contains(key) && ofItsKind < limits.perKind().applyAsInt(key.kind());
    }

    private synchronized void finished(ResourceKey key, Next next) {
        running.remove(key);
        if (next instanceof Next.Retry) {
            schedule(key, backOff(failures.merge(key, 1, Integer::sum)));
        } else {
            failures.remove(key);
            if (next instanceof Next.After after) {
                schedule(key, after.delay());
            }
        }
        notifyAll();
        startWhatFits();
    }

    private void schedule(ResourceKey key, Duration delay) {
        if (!stopped) {
            scheduled.put(key, timer.schedule(() -> add(key), delay.toMillis(), TimeUnit.MILLISECONDS));
        }
    }
}
