package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation, and in the same call to the agent a look at what it has left for the history.
 *
 * @param secrets the texts that the operation masks
 */
record SightedOperation(AgentWork<Deployment> operation, Connection connection, List<String> secrets)
        implements AgentWork<SightedOperation.Result> {
    /** @param blindness why there is no sighting, if there should be one */
    record Result(Deployment deployment, @Nullable Sighting after, String blindness) implements Serializable {}

    @Override
    public Result run(Agent agent) throws IOException {
        return new Look(operation.run(agent), connection, secrets).run(agent);
    }

    /** The look alone. The step does not depend on it, so it never fails. */
    record Look(Deployment deployment, Connection connection, List<String> secrets) implements AgentWork<Result> {
        @Override
        public Result run(Agent agent) {
            if (deployment.revision() == null || deployment.outcome() == Deployment.Outcome.DRY_RUN) {
                return new Result(deployment, null, "");
            }
            try (Cluster cluster = agent.connect(connection)) {
                return new Result(
                        deployment, Sighting.after(deployment, secrets).run(cluster, agent.events()), "");
            } catch (BerthException e) {
                return new Result(deployment, null, String.valueOf(e.getMessage()));
            }
        }
    }
}
