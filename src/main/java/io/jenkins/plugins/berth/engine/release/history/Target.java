package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.ReleaseId;

/** A release in a cluster. */
public record Target(ClusterRef cluster, ReleaseId release) {
    /** Names the target within a job, and in addresses. */
    public String key() {
        return release.namespace() + "." + release.name() + "." + Entry.idOf(cluster.label());
    }
}
