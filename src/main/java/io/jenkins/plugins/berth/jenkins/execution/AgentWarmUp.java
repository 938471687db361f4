package io.jenkins.plugins.berth.jenkins.execution;

import io.jenkins.plugins.berth.engine.warmup.WarmUp;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import jenkins.security.MasterToSlaveCallable;

/** The agent's half of a warm-up. Both orders answer with the number of deploys that have been practised. */
final class AgentWarmUp extends MasterToSlaveCallable<Integer, RuntimeException> {
    private static final long serialVersionUID = 1L;

    /** A flag, since an interrupt that met a class in its initialiser would spoil that class for good. */
    private static final AtomicBoolean STOPPED = new AtomicBoolean();

    static final AtomicInteger PRACTISED = new AtomicInteger();

    static void stop() {
        STOPPED.set(true);
    }

    @Override
    public Integer call() {
        WarmUp.run(result -> {
            PRACTISED.incrementAndGet();
            practiseSending(result);
            return !STOPPED.get();
        });
        return PRACTISED.get();
    }

    private static void practiseSending(Serializable result) {
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static final class Stop extends MasterToSlaveCallable<Integer, RuntimeException> {
        private static final long serialVersionUID = 1L;

        @Override
        public Integer call() {
            stop();
            return PRACTISED.get();
        }
    }
}
