package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.StorageVariables;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** A command on releases. It connects when it first needs to, so that mistakes on this side are reported first. */
abstract class ReleaseCommand extends BerthCommand {
    @Mixin
    private ClusterOptions clusterOptions;

    private @Nullable Cluster cluster;

    /** Returns the exit status. */
    abstract int execute();

    @Override
    protected final int run() {
        StorageVariables.requireSecrets(environment());
        try {
            return execute();
        } finally {
            if (cluster != null) {
                cluster.close();
            }
        }
    }

    final Cluster cluster() {
        if (cluster == null) {
            cluster = clusterOptions.connect(environment());
        }
        return cluster;
    }

    final ClusterOptions clusterOptions() {
        return clusterOptions;
    }

    final Releases releases() {
        return new Releases(cluster(), events());
    }

    final String namespace() {
        return clusterOptions.namespace(environment());
    }

    final ReleaseId release(String name) {
        return new ReleaseId(namespace(), name);
    }

    final boolean isDebug() {
        return clusterOptions.isDebug(environment());
    }
}
