package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Lease;
import io.jenkins.plugins.berth.engine.cluster.LeaseRequest;
import io.jenkins.plugins.berth.engine.cluster.Leases;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.internal.object.Denials;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Lets one operation at a time write a release. */
public final class ReleaseLock implements AutoCloseable {
    private static final String LEASE_PREFIX = "berth.release.";

    private final Optional<Lease> lease;
    private final LeaseHold hold;

    private ReleaseLock(Optional<Lease> lease, LeaseHold hold) {
        this.lease = lease;
        this.hold = hold;
    }

    /** For those who only read. */
    public static ReleaseLock none() {
        return new ReleaseLock(Optional.empty(), LeaseHold.NONE);
    }

    /** Names the holder as in {@code ana, build shop/main #42 (https://ci.example.org/job/shop/42/)}. */
    public static LeaseRequest request(ReleaseId release, Provenance by) {
        return LeaseRequest.of(release.namespace(), LEASE_PREFIX + release.name())
                .describedAs((by.user().isEmpty() ? "an unnamed user" : by.user())
                        + (by.build().isEmpty() ? "" : ", build " + by.build())
                        + (by.url().isEmpty() ? "" : " (" + by.url() + ")"));
    }

    public static ReleaseLock acquire(
            Cluster cluster, ReleaseId release, LeaseRequest request, Duration timeout, Events events) {
        try {
            Lease lease = new Leases(cluster).acquire(request, Deadline.after(timeout), holder -> {
                events.progress("Waiting for release " + release + ", which is held by " + holder.description());
                // The holder may add CRDs.
                cluster.discovery().refresh();
            });
            return new ReleaseLock(Optional.of(lease), new LeaseHold(request.holder(), lease.evictedHolder()));
        } catch (ApiException e) {
            if (e.isNotFound()) {
                throw new MissingNamespaceException(release.namespace());
            }
            if (!Denials.isByRole(e)) {
                throw e;
            }

            return none();
        } catch (BerthException e) {
            throw e.failure().reason() == Failure.Reason.BUSY
                    ? e.with(e.failure().remediedBy(Remedy.of("wait longer with {}", UserOption.LOCK_TIMEOUT)))
                    : e;
        }
    }

    public void warnIfNotHeld(ReleaseId release, Events events) {
        if (lease.isEmpty()) {
            events.warning("Leases may not be used in namespace " + release.namespace()
                    + ", so this goes on as Helm would: it cannot wait its turn behind another operation, and if it"
                    + " is killed its revision stays pending until it is taken over. Allow get, list, watch,"
                    + " create, patch and delete on leases.coordination.k8s.io to mend that");
        }
    }

    public LeaseHold hold() {
        return hold;
    }

    /** When the Lease was taken, by the API server's clock. */
    public Optional<Instant> serverTime() {
        return lease.map(Lease::acquired);
    }

    /** A view of the cluster whose writes stop when the Lease is lost. */
    public Cluster fence(Cluster cluster) {
        return cluster.fenced(() -> lease.ifPresent(Lease::check));
    }

    @Override
    public void close() {
        lease.ifPresent(Lease::close);
    }
}
