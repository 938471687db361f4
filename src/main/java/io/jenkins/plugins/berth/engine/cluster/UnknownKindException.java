package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;

/** The cluster does not serve a kind in the API version that was asked for. */
public final class UnknownKindException extends BerthException {
    private static final long serialVersionUID = 1L;

    UnknownKindException(String message) {
        super(message);
    }
}
