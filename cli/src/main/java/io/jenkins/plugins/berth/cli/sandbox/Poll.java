package io.jenkins.plugins.berth.cli.sandbox;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.time.Duration;

/** Waits for what cannot be watched: other processes, their locks, and servers that are not listening yet. */
final class Poll {
    private static final long INTERVAL_MILLIS = 50;

    interface Condition {
        boolean holds() throws IOException, InterruptedException;
    }

    private Poll() {}

    static void until(String awaited, Duration timeout, Condition condition) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (!condition.holds()) {
            if (System.nanoTime() - start > timeout.toNanos()) {
                throw new BerthException("gave up after waiting " + timeout.toSeconds() + " s for " + awaited);
            }
            Thread.sleep(INTERVAL_MILLIS);
        }
    }
}
