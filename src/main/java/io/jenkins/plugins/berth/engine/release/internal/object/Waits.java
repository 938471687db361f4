package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Readiness;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The user's limits on waiting. Each hook, each round of writes and each wait gets the whole timeout, as in Helm. */
public record Waits(
        Cluster cluster, Events events, Duration timeout, Optional<Duration> gracePeriod, Duration stableFor) {
    /** The cluster, retrying for one timeout from now. */
    public Cluster patientCluster() {
        return cluster.retryingUntil(Deadline.after(timeout));
    }

    /** The Jobs need not complete, but must not fail meanwhile. */
    public void untilReady(List<ObjectRef> objects, List<ObjectRef> jobs) {
        await((readiness, deadline) -> readiness.stableFor(stableFor).awaitReady(objects, jobs, deadline));
    }

    public void untilCompleted(ObjectRef object, Consumer<String> logLines) {
        await((readiness, deadline) -> readiness.awaitCompleted(object, deadline, logLines));
    }

    public void untilDeleted(List<ObjectRef> objects) {
        await((readiness, deadline) -> readiness.awaitDeleted(objects, deadline));
    }

    public void untilEstablished(List<ObjectRef> definitions) {
        await((readiness, deadline) -> readiness.awaitEstablished(definitions, deadline));
    }

    private void await(BiConsumer<Readiness, Deadline> wait) {
        Deadline deadline = Deadline.after(timeout);
        Readiness readiness = new Readiness(cluster.retryingUntil(deadline), events);
        wait.accept(gracePeriod.map(readiness::withGracePeriod).orElse(readiness), deadline);
    }
}
