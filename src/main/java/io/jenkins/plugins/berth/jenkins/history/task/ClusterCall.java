package io.jenkins.plugins.berth.jenkins.history.task;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterWork;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Connects, on an agent, and does the work. */
@Restricted(NoExternalUse.class)
public record ClusterCall<T>(Connection connection, ClusterWork<T> work) implements AgentWork<T> {
    @Override
    public T run(Agent agent) {
        try (Cluster cluster = agent.connect(connection)) {
            return work.run(cluster, agent.events());
        }
    }
}
