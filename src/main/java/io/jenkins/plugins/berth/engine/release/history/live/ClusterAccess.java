package io.jenkins.plugins.berth.engine.release.history.live;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.history.ClusterRef;
import io.jenkins.plugins.berth.engine.release.history.LiveRelease;
import java.io.IOException;

/** Does work on the cluster that a reference names, wherever that can be reached from. */
public interface ClusterAccess {
    <T> T call(ClusterRef cluster, ClusterWork<T> work) throws IOException;

    /** From this process. */
    static ClusterAccess direct(LiveRelease.Connector connector, Events events) {
        return new ClusterAccess() {
            @Override
            public <T> T call(ClusterRef reference, ClusterWork<T> work) throws IOException {
                try (Cluster cluster = Cluster.connect(connector.connect(reference))) {
                    return work.run(cluster, events);
                }
            }
        };
    }
}
