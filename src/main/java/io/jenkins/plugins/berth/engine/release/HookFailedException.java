package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;

/** A hook has failed for good, as opposed to Berth having lost sight of it. */
final class HookFailedException extends BerthException {
    private static final long serialVersionUID = 1L;

    HookFailedException(String message) {
        super(message);
    }
}
