package io.jenkins.plugins.berth.jenkins.cluster;

import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;

/** Reads the namespace where the kubeconfig is. */
record DefaultNamespace(Connection connection) implements AgentWork<String> {
    @Override
    public String run(Agent agent) {
        return connection.defaultNamespace();
    }
}
