package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;

/** A holder may no longer act, because its Lease is no longer its own. */
public final class LeaseLostException extends BerthException {
    private static final long serialVersionUID = 1L;

    LeaseLostException(String message) {
        super(message);
    }
}
