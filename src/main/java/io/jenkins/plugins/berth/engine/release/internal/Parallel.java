package io.jenkins.plugins.berth.engine.release.internal;

import io.jenkins.plugins.berth.engine.CancelledException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs requests side by side. No thread outlives the call, so nothing is written after it has returned or thrown. */
public final class Parallel {
    private static final int WIDTH = 16;
    // Each thread needs a connection of its own, and a TLS handshake costs as much as several requests.
    private static final int ITEMS_PER_THREAD = 4;

    private Parallel() {}

    /** The results in the items' order. Every item is tried, and the error names all that failed. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> task) {
        List<FutureTask<R>> tasks = items.stream()
                .map(item -> new FutureTask<>(() -> task.apply(item)))
                .toList();
        AtomicInteger next = new AtomicInteger();
        int threads = Math.min(WIDTH, (items.size() + ITEMS_PER_THREAD - 1) / ITEMS_PER_THREAD);
        List<Thread> others = IntStream.range(1, threads)
                .mapToObj(worker -> start(() -> work(tasks, next)))
                .toList();
        try {
            work(tasks, next);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return collect(tasks);
        } catch (InterruptedException e) {
            stop(others);
            throw CancelledException.after(e);
        }
    }

    public static <T> void forEach(List<T> items, Consumer<T> task) {
        map(items, item -> {
            task.accept(item);
            return item;
        });
    }

    private static <R> void work(List<FutureTask<R>> tasks, AtomicInteger next) {
        for (int index = next.getAndIncrement();
                index < tasks.size() && !Thread.currentThread().isInterrupted();
                index = next.getAndIncrement()) {
            tasks.get(index).run();
        }
    }

    public static Thread start(Runnable work) {
        Thread thread = new Thread(work, "berth-release-request");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private static <R> List<R> collect(List<FutureTask<R>> tasks) throws InterruptedException {
        List<R> results = new ArrayList<>();
        FailureCollector failures = new FailureCollector();
        for (FutureTask<R> task : tasks) {
            try {
                results.add(task.get());
            } catch (ExecutionException e) {
                failures.add(e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e));
            }
        }
        failures.throwIfAny();
        return results;
    }

    private static void stop(List<Thread> others) {
        others.forEach(Thread::interrupt);
        try {
            for (Thread worker : others) {
                worker.join();
            }
        } catch (InterruptedException again) {
            Thread.currentThread().interrupt();
        }
    }
}
