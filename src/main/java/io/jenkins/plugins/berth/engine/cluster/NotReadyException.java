package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;

/** A wait ended badly. The message names what was awaited, with its pods' events and last log lines. */
public final class NotReadyException extends BerthException {
    private static final long serialVersionUID = 1L;

    public NotReadyException(String message) {
        this(Failure.of(Failure.Reason.NOT_READY, message));
    }

    private NotReadyException(Failure failure) {
        super(failure);
    }

    @Override
    public NotReadyException with(Failure changed) {
        return new NotReadyException(changed);
    }
}
