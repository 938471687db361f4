package io.jenkins.plugins.berth.engine.set;

import io.jenkins.plugins.berth.engine.BerthException;
import org.jspecify.annotations.Nullable;

/** A set failed after it had begun to change members. The report says what became of each. */
public final class SetException extends BerthException {
    private static final long serialVersionUID = 1L;

    private final SetReport report;

    public SetException(String message, SetReport report, @Nullable Throwable cause) {
        super(message, cause);
        this.report = report;
    }

    public SetReport report() {
        return report;
    }
}
