package io.jenkins.plugins.berth.engine.release.history.live;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import java.io.Serializable;

/**
 * Something to do with a cluster, here or on another machine. Implement it as a record, not as a lambda.
 *
 * @param <T> the result, which must be serializable
 */
public interface ClusterWork<T> extends Serializable {
    T run(Cluster cluster, Events events);
}
