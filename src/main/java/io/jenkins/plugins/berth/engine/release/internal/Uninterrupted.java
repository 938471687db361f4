package io.jenkins.plugins.berth.engine.release.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Shields a short write from cancellation, which would leave open whether it has happened. */
public final class Uninterrupted {
    private Uninterrupted() {}

    /** An interrupt that arrives meanwhile stays set, and takes effect at the next step. */
    public static <T> T run(Supplier<T> write) {
        try {
            return CompletableFuture.supplyAsync(write, Parallel::start).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
