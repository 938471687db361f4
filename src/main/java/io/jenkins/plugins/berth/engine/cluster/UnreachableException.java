package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;

/** The API server gave no answer. A write that ends so may have happened. */
public final class UnreachableException extends BerthException {
    private static final long serialVersionUID = 1L;

    public UnreachableException(String message, Throwable cause) {
        super(Failure.of(Failure.Reason.UNREACHABLE, message), cause);
    }

    private UnreachableException(Failure failure) {
        super(failure);
    }

    @Override
    public UnreachableException with(Failure changed) {
        return new UnreachableException(changed);
    }
}
