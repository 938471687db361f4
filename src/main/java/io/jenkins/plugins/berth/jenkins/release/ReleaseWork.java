package io.jenkins.plugins.berth.jenkins.release;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ListRequest;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePage;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.ReleaseStatus;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.RollbackRequest;
import io.jenkins.plugins.berth.engine.release.UninstallRequest;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;

/** One call of the engine, made on the agent. */
sealed interface ReleaseWork<T> extends AgentWork<T> {
    Connection connection();

    T call(Releases releases, Agent agent);

    @Override
    default T run(Agent agent) {
        try (Cluster cluster = agent.connect(connection())) {
            return call(new Releases(cluster, agent.events()), agent);
        }
    }

    record Deploy(ReleaseOrder order) implements ReleaseWork<Deployment> {
        @Override
        public Connection connection() {
            return order.connection();
        }

        @Override
        public Deployment call(Releases releases, Agent agent) {
            return order.with(agent, releases::upgrade);
        }
    }

    record Plan(ReleaseOrder order) implements ReleaseWork<ReleasePlan> {
        @Override
        public Connection connection() {
            return order.connection();
        }

        @Override
        public ReleasePlan call(Releases releases, Agent agent) {
            return order.with(agent, releases::plan);
        }
    }

    record Rollback(Connection connection, RollbackRequest request) implements ReleaseWork<Deployment> {
        @Override
        public Deployment call(Releases releases, Agent agent) {
            return releases.rollback(request);
        }
    }

    record Uninstall(Connection connection, UninstallRequest request) implements ReleaseWork<Deployment> {
        @Override
        public Deployment call(Releases releases, Agent agent) {
            return releases.uninstall(request);
        }
    }

    record Status(Connection connection, ReleaseId release, int revision) implements ReleaseWork<ReleaseStatus> {
        @Override
        public ReleaseStatus call(Releases releases, Agent agent) {
            return releases.status(release, revision);
        }
    }

    record Listing(Connection connection, ListRequest request) implements ReleaseWork<ReleasePage> {
        @Override
        public ReleasePage call(Releases releases, Agent agent) {
            return releases.list(request);
        }
    }
}
