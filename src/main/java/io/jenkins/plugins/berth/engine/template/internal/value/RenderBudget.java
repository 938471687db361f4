package io.jenkins.plugins.berth.engine.template.internal.value;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.template.internal.value.time.DurationObject;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Enforces the {@link RenderLimits} on time and size, and notices interruption. */
public final class RenderBudget {
    static final int MAX_ELEMENTS = 2_000_000;
    private static final int TICKS_PER_CHECK = 64;
    private static final int LARGE = 4_096;

    public final int outputLimit;

    private final Duration time;
    private final Clock clock;
    private final long started;
    private int ticks;
    private long output;

    public RenderBudget(RenderLimits limits, Clock clock) {
        this.outputLimit = limits.outputCharacters();
        this.time = limits.time();
        this.clock = clock;
        this.started = clock.millis();
    }

    /** Counts one cheap step. */
    public void tick() {
        if (++ticks % TICKS_PER_CHECK == 0) {
            checkTime();
        }
    }

    public void checkTime() {
        CancelledException.throwIfInterrupted();
        if (clock.millis() - started > time.toMillis()) {
            throw new Exceeded("rendering takes longer than the limit of " + DurationObject.format(time.toNanos()));
        }
    }

    /** Arguments before building a string, with its length. */
    public void allowText(double characters) {
        if (characters > outputLimit) {
            throw outputExceeded();
        }
    }

    /** Arguments before building a list, with its length. */
    public static int allowElements(double count) {
        if (count > MAX_ELEMENTS) {
            throw new Exceeded("a list would be longer than the limit of " + MAX_ELEMENTS + " elements");
        }
        return (int) count;
    }

    /** Checks what a function returned. A large result may have taken long. */
    public void accept(@Nullable Object result) {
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

    public void spendOutput(String template, int characters) {
        output += characters;
        if (output > outputLimit) {
            throw new TemplateException(template + ":1:1", outputExceeded().getMessage());
        }
    }

    public Exceeded outputExceeded() {
        return outputExceeded(outputLimit);
    }

    public static Exceeded outputExceeded(int limit) {
        return new Exceeded("output is larger than the limit of " + limit + " characters");
    }

    /** A limit was passed. The functions that swallow their errors let this one through. */
    public static final class Exceeded extends BerthException {
        private static final long serialVersionUID = 1L;

        public Exceeded(String message) {
            super(message);
        }
    }
}
