package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.LeaseRequest;
import io.jenkins.plugins.berth.engine.release.Deployment.Outcome;
import io.jenkins.plugins.berth.engine.release.internal.Recollection;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.store.MissingNamespaceException;
import io.jenkins.plugins.berth.engine.release.internal.store.ReleaseLock;
import io.jenkins.plugins.berth.engine.release.internal.verb.DeploymentReport;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/** One call of {@link Releases} on one release: takes its lock if it writes, and has the machinery assembled. */
record ReleaseCall(
        Cluster cluster,
        Events events,
        Clock clock,
        Duration leaseDuration,
        Recollection recollection,
        ReleaseId release,
        OperationOptions options,
        Mask mask) {

    interface Work {
        /** {@code calledAt} is when the call began, by the API server's clock if that is known */
        void run(Assembly parts, Instant calledAt);
    }

    Deployment reported(Deployment.Action asked, Consumer<DeploymentReport> work) {
        Outcome success = options.dryRun == OperationOptions.DryRun.NONE ? Outcome.SUCCEEDED : Outcome.DRY_RUN;
        return new Outcomes(release, options, mask, events.face()).of(asked, success, work);
    }

    ReleaseCall quiet() {
        return new ReleaseCall(cluster, Events.NONE, clock, leaseDuration, recollection, release, options, mask);
    }

    Assembly unlocked() {
        return new Assembly(this, ReleaseLock.none());
    }

    /** Throws {@link MissingNamespaceException} if there is no namespace to take the lock in. */
    void locked(Work work) {
        Instant called = clock.instant();
        LeaseRequest request =
                ReleaseLock.request(release, mask.apply(options.provenance)).lasting(leaseDuration);
        try (ReleaseLock lock =
                ReleaseLock.acquire(cluster, release, request, options.lockTimeout, mask.over(events))) {
            Duration waited = Duration.between(called, clock.instant());
            Assembly parts = new Assembly(this, lock);
            // Only now, since whoever may not even read the history has a greater worry.
            lock.warnIfNotHeld(release, events);
            work.run(parts, lock.serverTime().map(now -> now.minus(waited)).orElse(called));
        }
    }

    void lockedIfItExists(Work work) {
        try {
            locked(work);
        } catch (MissingNamespaceException e) {
            throw new ReleaseNotFoundException(release);
        }
    }
}
