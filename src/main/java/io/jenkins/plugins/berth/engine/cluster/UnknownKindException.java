package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;

/** The cluster does not serve a kind in the API version that was asked for. */
public final class UnknownKindException extends BerthException {
    private static final long serialVersionUID = 1L;

    UnknownKindException(String message) {
        this(Failure.of(Failure.Reason.NOT_FOUND, message));
    }

    private UnknownKindException(Failure failure) {
        super(failure);
    }

    @Override
    public UnknownKindException with(Failure changed) {
        return new UnknownKindException(changed);
    }
}
