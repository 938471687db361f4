package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import java.time.Clock;
import java.time.Duration;

/** What all operations of one {@link Releases} share. */
record Setting(Cluster cluster, Events events, Clock clock, Duration leaseDuration) {
    Setting quiet() {
        return new Setting(cluster, Events.NONE, clock, leaseDuration);
    }
}
