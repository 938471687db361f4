package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;

/** A holder may no longer act, because its Lease is no longer its own. */
public final class LeaseLostException extends BerthException {
    private static final long serialVersionUID = 1L;

    LeaseLostException(String message) {
        this(Failure.of(Failure.Reason.LEASE_LOST, message));
    }

    private LeaseLostException(Failure failure) {
        super(failure);
    }

    @Override
    public LeaseLostException with(Failure changed) {
        return new LeaseLostException(changed);
    }
}
