package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.cluster.internal.lease.WaitingLine;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One wait for a Lease. Waiters get it in the order in which they came. */
final class LeaseQueue {
    private final Cluster cluster;
    private final Leases leases;
    private final LeaseRequest request;
    private final WaitingLine line;
    private final Query lock;
    private final LeaseExpiry expiry;
    private final Consumer<LeaseHolder> waitingFor;
    private LeaseHolder announced = new LeaseHolder("", "another holder");
    private String evicted = "";

    LeaseQueue(Cluster cluster, LeaseRequest request, Consumer<LeaseHolder> waitingFor) {
        this.cluster = cluster;
        this.request = request;
        this.waitingFor = waitingFor;
        leases = new Leases(cluster);
        line = new WaitingLine(request);
        lock = Query.of(request.ref());
        expiry = leases.newExpiry();
    }

    Lease await(Deadline deadline) {
        Optional<Lease> lease = isAnybodyWaiting() ? Optional.empty() : leases.tryAcquire(request);
        if (lease.isEmpty()) {
            do {
                lease = queue(deadline);
            } while (lease.isEmpty() && !deadline.hasPassed());
        }
        return lease.orElseThrow(() -> new BerthException(Failure.of(
                Failure.Reason.BUSY,
                "gave up after " + deadline + " of waiting for " + request.ref() + ", held by "
                        + announced.description())));
    }

    /** A role that names the Lease lets it be taken when it is free, but not be queued for. */
    private boolean isAnybodyWaiting() {
        try {
            return !cluster.list(line.places().metadataOnly()).isEmpty();
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return false;
            }
            throw e;
        }
    }

    /** Empty at the deadline, or if the place has expired because this process stood still. */
    private Optional<Lease> queue(Deadline deadline) {
        try (Lease place = takePlace();
                Watch watch = cluster.watch(lock, line.places())) {
            do {
                Optional<List<Map<String, Object>>> ahead =
                        WaitingLine.before(place.ref().name(), watch.objects(line.places()));
                if (ahead.isEmpty()) {
                    return Optional.empty();
                }
                List<Map<String, Object>> obstacles = new ArrayList<>(ahead.get());
                watch.find(lock, request.name()).ifPresent(held -> obstacles.add(0, held));
                obstacles.removeIf(obstacle -> expiry.of(obstacle).hasPassed() && evict(obstacle, ahead.get()));
                if (obstacles.isEmpty()) {
                    Optional<Lease> lease = leases.tryAcquire(request);
                    if (lease.isPresent()) {
                        return lease.map(won -> won.takenFrom(evicted));
                    }
                    // Somebody who does not queue was quicker, as the watch is about to show.
                } else {
                    announce(obstacles.get(0));
                }
                watch.next(deadline.atMost(untilNextExpiry(obstacles)));
            } while (!deadline.hasPassed());
            return Optional.empty();
        }
    }

    private Lease takePlace() {
        LeaseRequest place = line.newPlace();
        Deadline valid = Lease.validityFromNow(place);
        return Lease.begin(cluster, place, cluster.create(place.toObject(line.labels())), valid)
                .orElseGet(this::takePlace);
    }

    private Duration untilNextExpiry(List<Map<String, Object>> obstacles) {
        return obstacles.stream()
                .map(obstacle -> expiry.of(obstacle).remaining())
                .filter(time -> !time.isZero())
                .min(Comparator.naturalOrder())
                .orElse(request.duration());
    }

    private void announce(Map<String, Object> obstacle) {
        LeaseHolder holder = LeaseHolder.of(obstacle);
        if (!holder.equals(announced) && !expiry.of(obstacle).hasPassed()) {
            announced = holder;
            waitingFor.accept(holder);
        }
    }

    /**
     * Deletes a Lease unless it has changed since it was read, and returns whether it is gone. A dead holder is left to
     * the next in line, who has to know of it.
     */
    private boolean evict(Map<String, Object> lease, List<Map<String, Object>> ahead) {
        boolean isLock = !WaitingLine.isPlace(lease);
        if (isLock && ahead.stream().anyMatch(place -> !expiry.of(place).hasPassed())) {
            return false;
        }
        Tree metadata = Tree.of(lease, "metadata");
        try {
            boolean existed = cluster.delete(
                    ObjectRef.of(lease),
                    DeleteOptions.BACKGROUND
                            .ifUid(metadata.at("uid").string())
                            .ifResourceVersion(metadata.at("resourceVersion").string()));
            if (isLock && existed) {
                evicted = LeaseHolder.of(lease).identity();
            }
            return true;
        } catch (ApiException e) {
            if (e.isConflict()) {
                return false;
            }
            throw e;
        }
    }
}
