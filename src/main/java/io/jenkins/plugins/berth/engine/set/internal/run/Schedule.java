package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works on several items at once, each as soon as those that it waits for are done. */
final class Schedule<T> {
    /** What becomes of the items that have not started when one fails. */
    enum AfterFailure {
        STOP,
        GO_ON
    }

    private record Ended<T>(T item, @Nullable BerthException failure) {}

    private final List<T> items;
    private final Map<T, List<T>> followers = new HashMap<>();
    private final Map<T, Integer> waits = new HashMap<>();

    private Schedule(List<T> items) {
        this.items = items;
        items.forEach(item -> waits.put(item, 0));
    }

    static <T> Schedule<T> unordered(List<T> items) {
        return new Schedule<>(items);
    }

    /** Needs that are not among the items do not count. */
    static <T> Schedule<T> needsFirst(List<T> items, Function<T, ? extends Collection<T>> needs) {
        Schedule<T> schedule = new Schedule<>(items);
        items.forEach(item -> needs.apply(item).forEach(need -> schedule.order(need, item)));
        return schedule;
    }

    static <T> Schedule<T> needsLast(List<T> items, Function<T, ? extends Collection<T>> needs) {
        List<T> reversed = new ArrayList<>(items);
        Collections.reverse(reversed);
        Schedule<T> schedule = new Schedule<>(reversed);
        reversed.forEach(item -> needs.apply(item).forEach(need -> schedule.order(item, need)));
        return schedule;
    }

    private void order(T first, T second) {
        if (waits.containsKey(first) && waits.containsKey(second)) {
            followers.computeIfAbsent(first, key -> new ArrayList<>()).add(second);
            waits.merge(second, 1, Integer::sum);
        }
    }

    /** Call it once. It returns the failures in the order of the items, and never while work is under way. */
    Map<T, BerthException> run(int concurrency, AfterFailure policy, Consumer<T> work) {
        Deque<T> ready = new ArrayDeque<>(items.stream()
                .filter(item -> Objects.equals(waits.get(item), 0))
                .toList());
        BlockingQueue<Ended<T>> ended = new LinkedBlockingQueue<>();
        Map<T, BerthException> failures = new HashMap<>();
        ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "berth set member"));
        try {
            int running = 0;
            while (true) {
                while (running < concurrency
                        && !ready.isEmpty()
                        && (failures.isEmpty() || policy == AfterFailure.GO_ON)) {
                    T item = ready.remove();
                    running++;
                    threads.execute(() -> ended.add(attempt(item, work)));
                }
                if (running-- == 0) {
                    break;
                }
                Ended<T> next = ended.take();
                if (next.failure != null) {
                    failures.put(next.item, next.failure);
                }
                for (T follower : followers.getOrDefault(next.item, List.of())) {
                    if (waits.merge(follower, -1, Integer::sum) == 0) {
                        ready.add(follower);
                    }
                }
            }
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        } finally {
            stop(threads);
        }
        Map<T, BerthException> ordered = new LinkedHashMap<>();
        items.stream().filter(failures::containsKey).forEach(item -> ordered.put(item, failures.get(item)));
        return ordered;
    }

    private Ended<T> attempt(T item, Consumer<T> work) {
        try {
            work.accept(item);
            return new Ended<>(item, null);
        } catch (BerthException e) {
            return new Ended<>(item, e);
        } catch (RuntimeException | Error e) {
            // A fault of Berth's own in one member must not keep the others from being reported or undone.
            return new Ended<>(item, new BerthException("unexpected " + e, e));
        }
    }

    /** An interrupted deploy still has to close its revision and give up its Lease. */
    private static void stop(ExecutorService threads) {
        threads.shutdownNow();
        boolean interrupted = Thread.interrupted();
        try {
            threads.awaitTermination(1, TimeUnit.DAYS);
        } catch (InterruptedException again) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
