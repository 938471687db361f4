package io.jenkins.plugins.berth.jenkins.hosts;

import jenkins.model.CauseOfInterruption;

/** Why a build was stopped. */
final class ClaimLost extends CauseOfInterruption {
    private static final long serialVersionUID = 1L;

    private final String reason;

    ClaimLost(String reason) {
        this.reason = reason;
    }

    @Override
    public String getShortDescription() {
        return "Stopped, having " + reason;
    }
}
