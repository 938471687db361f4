package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.Destination;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;

/** Reads the kubeconfig where it is. */
record FindDestination(Connection connection) implements AgentWork<Destination> {
    @Override
    public Destination run(Agent agent) {
        return connection.destination();
    }
}
