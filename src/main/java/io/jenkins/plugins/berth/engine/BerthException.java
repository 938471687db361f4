package io.jenkins.plugins.berth.engine;

import org.jspecify.annotations.Nullable;

/** A failure that a user can act on. Its message is the whole story, and is shown without a stack trace. */
public class BerthException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BerthException(String message) {
        super(message);
    }

    public BerthException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
