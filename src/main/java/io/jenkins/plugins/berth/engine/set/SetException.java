package io.jenkins.plugins.berth.engine.set;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;

/** A set failed after it had begun to change members. The report says what became of each. */
public final class SetException extends BerthException {
    private static final long serialVersionUID = 1L;

    private final SetReport report;

    public SetException(Failure failure, SetReport report) {
        super(failure);
        this.report = report;
    }

    public SetReport report() {
        return report;
    }

    @Override
    public SetException with(Failure changed) {
        return new SetException(changed, report);
    }
}
