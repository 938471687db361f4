package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Enforces the {@link Limits} on time and size, and notices interruption. */
final class Budget {
    static final int MAX_ELEMENTS = 2_000_000;
    private static final int TICKS_PER_CHECK = 64;
    private static final int LARGE = 4_096;

    final int outputLimit;

    private final Duration time;
    private final Clock clock;
    private final long started;
    private int ticks;
    private long output;

    Budget(Limits limits, Clock clock) {
        this.outputLimit = limits.outputCharacters();
        this.time = limits.time();
        this.clock = clock;
        this.started = clock.millis();
    }

    /** Counts one cheap step. */
    void tick() {
        if (++ticks % TICKS_PER_CHECK == 0) {
            checkTime();
        }
    }

    void checkTime() {
        CancelledException.throwIfInterrupted();
        if (clock.millis() - started > time.toMillis()) {
            throw new Exceeded("rendering takes longer than the limit of " + DurationObject.format(time.toNanos()));
        }
    }

    /** Call before building a string, with its length. */
    void allowText(double characters) {
        if (characters > outputLimit) {
            throw outputExceeded();
        }
    }

    /** Call before building a list, with its length. */
    static int allowElements(double count) {
        if (count > MAX_ELEMENTS) {
            throw new Exceeded("a list would be longer than the limit of " + MAX_ELEMENTS + " elements");
        }
        return (int) count;
    }

    /** Checks what a function returned. A large result may have taken long. */
    void accept(@Nullable Object result) {
        if (result instanceof String text && (text.length() > LARGE || text.length() > outputLimit)) {
            allowText(text.length());
            checkTime();
        } else if (result instanceof ArrayList<?> list && list.size() > LARGE) {
            allowElements(list.size());
            checkTime();
        } else {
            tick();
        }
    }

    void spendOutput(String template, int characters) {
        output += characters;
        if (output > outputLimit) {
            throw new TemplateException(template + ":1:1", outputExceeded().getMessage());
        }
    }

    Exceeded outputExceeded() {
        return outputExceeded(outputLimit);
    }

    static Exceeded outputExceeded(int limit) {
        return new Exceeded("output is larger than the limit of " + limit + " characters");
    }

    /** A limit was passed. The functions that swallow their errors let this one through. */
    static final class Exceeded extends BerthException {
        private static final long serialVersionUID = 1L;

        Exceeded(String message) {
            super(message);
        }
    }
}
