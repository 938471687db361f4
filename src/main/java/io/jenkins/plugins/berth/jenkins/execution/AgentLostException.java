package io.jenkins.plugins.berth.jenkins.execution;

import hudson.AbortException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;

/** The connection to the agent closed during a call, whose outcome is therefore not known. */
final class AgentLostException extends IOException {
    private static final long serialVersionUID = 1L;

    AgentLostException(IOException cause) {
        super("the connection to the agent was lost", cause);
    }

    /** Ends a step in the way that {@code retry(conditions: [agent()])} recognises. */
    static AbortException givingUp(String message) {
        AbortException failure = new AbortException(message);
        failure.initCause(new ClosedChannelException());
        return failure;
    }
}
