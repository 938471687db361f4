package io.jenkins.plugins.berth.engine.release;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Work on a thread of its own, which a test can interrupt and still see the end of. */
final class Background<T> {
    private final FutureTask<T> task;
    private final Thread thread;

    Background(Callable<T> work) {
        task = new FutureTask<>(work);
        thread = new Thread(task, "test-operation");
        thread.setDaemon(true);
        thread.start();
    }

    boolean isDone() {
        return task.isDone();
    }

    Background<T> interrupt() {
        thread.interrupt();
        return this;
    }

    T result() {
        try {
            return task.get(5, TimeUnit.MINUTES);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            throw new AssertionError("the work did not end", e);
        }
    }

    /** What it threw, or null. */
    Throwable failure() {
        return catchThrowable(this::result);
    }
}
