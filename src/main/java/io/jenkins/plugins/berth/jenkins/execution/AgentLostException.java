package io.jenkins.plugins.berth.jenkins.execution;

import java.io.IOException;

/** The connection to the agent closed during a call, whose outcome is therefore not known. */
final class AgentLostException extends IOException {
    private static final long serialVersionUID = 1L;

    AgentLostException(IOException cause) {
        super("the connection to the agent was lost", cause);
    }
}
