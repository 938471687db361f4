package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.TaskListener;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.HostClaims;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.jenkins.execution.AgentReadiness;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import java.util.function.Function;
import jenkins.security.MasterToSlaveCallable;

/** The way to the claims of a namespace that needs no running build. */
record ClusterPool(Connection connection, String namespace) implements Serializable {
    /** With the credentials that the use's job would find. Fails if it relied on an agent's own identity. */
    static ClusterPool of(ClaimUse use) throws IOException {
        return new ClusterPool(
                Objects.requireNonNull(use.cluster).connectionOnController(use.findJob()), use.namespace);
    }

    <T> T ask(Function<HostClaims, T> question) {
        try (Cluster cluster = Cluster.connect(connection);
                HostClaims claims = HostClaims.inCluster(cluster, namespace)) {
            return question.apply(claims);
        }
    }

    /** Removes the Lease of a use that has ended: from the controller, or else from its agent. */
    static void removeLeaseOf(ClaimUse use) throws IOException, InterruptedException {
        ClusterPool pool = null;
        try {
            pool = of(use);
            new Removal(pool, use.holderId).call();
        } catch (BerthException e) {
            FilePath folder = use.findFolder();
            Computer agent = folder == null || !folder.isRemote() ? null : folder.toComputer();
            if (folder == null || agent == null) {
                throw e;
            }
            if (pool == null) {
                String context = Objects.requireNonNull(use.cluster).context();
                EnvVars environment = agent.getEnvironment().overrideAll(agent.buildEnvironment(TaskListener.NULL));
                pool = new ClusterPool(
                        Connection.ambient(environment).context(context).build(), use.namespace);
            }
            AgentReadiness.awaitEngine(folder.getChannel());
            folder.act(new Removal(pool, use.holderId));
        }
    }

    private static final class Removal extends MasterToSlaveCallable<Boolean, BerthException> {
        private static final long serialVersionUID = 1L;

        private final ClusterPool pool;
        private final String holderId;

        Removal(ClusterPool pool, String holderId) {
            this.pool = pool;
            this.holderId = holderId;
        }

        @Override
        public Boolean call() {
            try {
                return pool.ask(claims -> {
                    claims.removeAll(holder -> holder.id().equals(holderId));
                    return true;
                });
            } catch (BerthException e) {
                // The controller would refuse to read a cause whose class comes from a library.
                throw new BerthException(e.getMessage());
            }
        }
    }
}
