package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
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
            return Lease.begin(cluster, request, cluster.create(request.toObject()), valid);
        } catch (ApiException e) {
            if (!e.isAlreadyExists()) {
                throw e;
            }
        }
        return cluster.get(request.ref())
                .filter(lease -> LeaseHolder.of(lease).identity().equals(request.holder()))
                .flatMap(lease -> Lease.begin(cluster, request, lease, Deadline.after(Duration.ZERO)));
    }

    /** Waits until the Lease is released or expires, and tells {@code waitingFor} of each holder on the way. */
    public Lease acquire(LeaseRequest request, Deadline deadline, Consumer<LeaseHolder> waitingFor) {
        return tryAcquire(request).orElseGet(() -> awaitTurn(request, deadline, waitingFor));
    }

    /** Deletes a Lease unless it has changed since it was read, and returns whether it is gone. */
    private boolean evict(Map<String, Object> lease) {
        Tree metadata = Tree.of(lease, "metadata");
        try {
            cluster.delete(
                    ObjectRef.of(lease),
                    DeleteOptions.BACKGROUND
                            .ifUid(metadata.at("uid").string())
                            .ifResourceVersion(metadata.at("resourceVersion").string()));
            return true;
        } catch (ApiException e) {
            if (e.isConflict()) {
                return false;
            }
            throw e;
        }
    }

    private Lease awaitTurn(LeaseRequest request, Deadline deadline, Consumer<LeaseHolder> waitingFor) {
        Query query = Query.of(request.ref());
        LeaseExpiry expiry = newExpiry();
        LeaseHolder announced = new LeaseHolder("", "another holder");
        try (Watch watch = cluster.watch(query)) {
            do {
                Optional<Map<String, Object>> current = watch.find(query, request.name());
                Deadline expires = current.map(expiry::of).orElse(Deadline.after(Duration.ZERO));
                if (expires.hasPassed()) {
                    Optional<Lease> lease =
                            current.map(this::evict).orElse(true) ? tryAcquire(request) : Optional.empty();
                    if (lease.isPresent()) {
                        return lease.get();
                    }
                    // Somebody was quicker, as the watch is about to show.
                    expires = Deadline.after(request.duration());
                } else if (!announced.equals(LeaseHolder.of(current.orElseThrow()))) {
                    announced = LeaseHolder.of(current.orElseThrow());
                    waitingFor.accept(announced);
                }
                watch.next(deadline.atMost(expires.remaining()));
            } while (!deadline.hasPassed());
        }
        throw new BerthException("gave up after " + deadline + " of waiting for " + request.ref() + ", held by "
                + announced.description());
    }
}
