package io.jenkins.plugins.berth.engine;

import org.jspecify.annotations.Nullable;

/**
 * A failure that a user can act on, which is shown without a stack trace. Its message is worded for a terminal; any
 * other face words {@link #failure()} itself.
 */
public class BerthException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final @Nullable Failure failure;

    public BerthException(String message) {
        super(message);
        failure = null;
    }

    /** If the message quotes that of a cause which is a failure too, it takes over its reason, objects and remedies. */
    public BerthException(String message, @Nullable Throwable cause) {
        this(inherited(message, cause), cause);
    }

    public BerthException(Failure failure) {
        super(failure.wordedFor(Face.TERMINAL));
        this.failure = failure;
    }

    public BerthException(Failure failure, @Nullable Throwable cause) {
        super(failure.wordedFor(Face.TERMINAL), cause);
        this.failure = failure;
    }

    public Failure failure() {
        return failure == null ? Failure.of(Failure.Reason.OTHER, getMessage()) : failure;
    }

    /**
     * An exception of the same type for a masked or reworded failure. It has no cause, whose message would be the old
     * one. A subclass that callers catch overrides this.
     */
    public BerthException with(Failure changed) {
        return new BerthException(changed);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    private static Failure inherited(String message, @Nullable Throwable cause) {
        if (cause instanceof BerthException inner && message.contains(inner.getMessage())) {
            Failure failure = inner.failure();
            return failure.describedAs(message.replace(inner.getMessage(), failure.problem()));
        }
        return Failure.of(Failure.Reason.OTHER, message);
    }
}
