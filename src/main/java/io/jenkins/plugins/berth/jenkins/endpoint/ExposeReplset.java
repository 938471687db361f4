package io.jenkins.plugins.berth.jenkins.endpoint;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.endpoint.Endpoints;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetEndpoint;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetRequest;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;

/** The engine's call, made on the agent. */
record ExposeReplset(Connection connection, ReplsetRequest request) implements AgentWork<ReplsetEndpoint> {
    @Override
    public ReplsetEndpoint run(Agent agent) {
        try (Cluster cluster = agent.connect(connection)) {
            return new Endpoints(cluster, agent.events()).expose(request);
        }
    }
}
