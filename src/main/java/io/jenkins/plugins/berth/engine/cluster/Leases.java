package io.jenkins.plugins.berth.engine.cluster;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Locks that expire. A Lease object exists only while it is held, and each holder creates its own, so its UID tells
 * holders apart. Without permission or namespace, the calls throw {@link ApiException} with 403 or 404.
 */
public final class Leases {
    static final String API_VERSION = "coordination.k8s.io/v1";
    static final String KIND = "Lease";

    private final Cluster cluster;

    public Leases(Cluster cluster) {
        this.cluster = cluster;
    }

    public static Query in(String namespace) {
        return Query.of(API_VERSION, KIND).in(namespace);
    }

    public LeaseExpiry newExpiry() {
        return new LeaseExpiry(cluster.calls().transport()::serverTime);
    }

    /** Takes the Lease if there is none of that name, or goes on with it if the same holder has it. */
    public Optional<Lease> tryAcquire(LeaseRequest request) {
        Deadline valid = Lease.validityFromNow(request);
        try {
            return Lease.begin(cluster, request, cluster.create(request.toObject(Map.of())), valid);
        } catch (ApiException e) {
            if (!e.isAlreadyExists()) {
                throw e;
            }
        }
        return cluster.get(request.ref())
                .filter(lease -> LeaseHolder.of(lease).identity().equals(request.holder()))
                .flatMap(lease -> Lease.begin(cluster, request, lease, Deadline.after(Duration.ZERO)));
    }

    /**
     * Waits, behind all who came earlier, until the Lease is released or expires. Tells {@code waitingFor} of each holder
     * on the way. Whoever may not renew or release the Lease is refused before taking it.
     */
    public Lease acquire(LeaseRequest request, Deadline deadline, Consumer<LeaseHolder> waitingFor) {
        checkPermitted(() -> cluster.patch(request.ref(), Patch.merge(Map.of()), WriteOptions.DEFAULT.dryRun()));
        checkPermitted(() -> cluster.delete(request.ref(), DeleteOptions.BACKGROUND.dryRun()));
        return new LeaseQueue(cluster, request, waitingFor).await(deadline);
    }

    private static void checkPermitted(Runnable dryRun) {
        try {
            dryRun.run();
        } catch (ApiException e) {
            if (!e.isNotFound() && !e.isConflict()) {
                throw e;
            }
        }
    }
}
