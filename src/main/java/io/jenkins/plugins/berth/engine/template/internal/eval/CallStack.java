package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Runs definitions, and bounds how deeply they call each other. The caller's Java stack is of unknown size, so a deep
 * recursion carries on in a thread with a large stack while the caller waits.
 */
final class CallStack {
    /** Stack is reckoned in levels of nesting, each under a kibibyte. A call costs a few by itself. */
    private static final int LEVELS_PER_CALL = 3;

    private static final int LEVELS_ON_CALLERS_THREAD = 300;
    private static final int LEVELS_ON_OWN_THREAD = 16_000;
    private static final long OWN_STACK_BYTES = 32L << 20;

    private final int maxDepth;
    private int depth;
    private int levelsLeft = LEVELS_ON_CALLERS_THREAD;

    CallStack(int maxDepth) {
        this.maxDepth = maxDepth;
    }

    void run(Definition definition, Frame frame, Object dot) {
        if (depth >= maxDepth) {
            throw new RenderBudget.Exceeded("templates call each other deeper than the limit of " + maxDepth + ", at "
                    + Quoting.quote(definition.name()));
        }
        int before = levelsLeft;
        depth++;
        levelsLeft -= definition.nesting() + LEVELS_PER_CALL;
        try {
            if (levelsLeft >= 0) {
                definition.body().execute(frame, dot);
            } else {
                levelsLeft = LEVELS_ON_OWN_THREAD;
                runOnOwnThread(definition, frame, dot);
            }
        } finally {
            depth--;
            levelsLeft = before;
        }
    }

    private static void runOnOwnThread(Definition definition, Frame frame, Object dot) {
        FutureTask<Statement.Flow> task =
                new FutureTask<>(() -> definition.body().execute(frame, dot));
        Thread thread = new Thread(null, task, "berth-template-recursion", OWN_STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    task.get();
                    return;
                } catch (InterruptedException interruption) {
                    // The other thread holds the caller's data, so it must have stopped before we return.
                    interrupted = true;
                    thread.interrupt();
                }
            }
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw failure.getCause() instanceof Error error ? error : new AssertionError(failure);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
