package io.jenkins.plugins.berth.testing;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits for what another process or thread will do, with a deadline that even a busy machine meets. */
public final class Eventually {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long INTERVAL_MILLIS = 50;

    private Eventually() {}

    public static void holds(String awaited, BooleanSupplier condition) {
        value(awaited, condition::getAsBoolean, holds -> holds);
    }

    /** Returns the first value that is not null and is accepted. */
    public static <T> T value(String awaited, Supplier<T> read, Predicate<T> accepted) {
        long start = System.nanoTime();
        while (true) {
            T value = read.get();
            if (value != null && accepted.test(value)) {
                return value;
            }
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("gave up waiting for " + awaited + "; last seen: " + value);
            }
            try {
                Thread.sleep(INTERVAL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AssertionError("interrupted while waiting for " + awaited, e);
            }
        }
    }
}
