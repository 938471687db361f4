package io.jenkins.plugins.berth.engine.cluster;

import java.time.Duration;

/** A moment on the monotonic clock by which something must be done. */
public final class Deadline {
    /** Longer than any process lives, and short enough for nanosecond arithmetic. */
    private static final Duration LONGEST = Duration.ofDays(100 * 365);

    private final long endNanos;
    private final Duration length;

    private Deadline(Duration length) {
        this.length = length.compareTo(LONGEST) > 0 ? LONGEST : length;
        this.endNanos = System.nanoTime() + this.length.toNanos();
    }

    public static Deadline after(Duration length) {
        return new Deadline(length);
    }

    public static Deadline never() {
        return new Deadline(LONGEST);
    }

    /** Never negative. */
    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, endNanos - System.nanoTime()));
    }

    public boolean hasPassed() {
        return endNanos - System.nanoTime() <= 0;
    }

    /** This deadline, or one after the given time if that is sooner. */
    public Deadline atMost(Duration time) {
        return time.compareTo(remaining()) < 0 ? after(time) : this;
    }

    /** The time that was allowed, such as {@code 5m0s}. */
    @Override
    public String toString() {
        long seconds = length.toSeconds();
        if (seconds == 0) {
            return length.toMillis() + "ms";
        }
        return seconds < 60 ? seconds + "s" : seconds / 60 + "m" + seconds % 60 + "s";
    }
}
