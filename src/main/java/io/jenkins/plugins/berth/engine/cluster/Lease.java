package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.internal.http.DaemonThreads;
import io.jenkins.plugins.berth.engine.cluster.internal.lease.Tickets;
import io.jenkins.plugins.berth.engine.cluster.internal.lease.WaitingLine;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A Lease that this process holds and renews. Use {@code cluster.fenced(lease::check)} for the writes that it guards:
 * they stop a little before others may take it, and go on only if a late renewal proves that nobody has.
 */
public final class Lease implements AutoCloseable {
    private static final DateTimeFormatter MICRO_TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Duration RELEASE_PATIENCE = Duration.ofSeconds(5);

    private final Cluster cluster;
    private final LeaseRequest request;
    private final String uid;
    private final Instant acquired;
    private final Map<String, String> annotations;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile Deadline valid;
    private volatile boolean lost;
    private volatile String evicted = "";

    private Lease(Cluster cluster, LeaseRequest request, Map<String, Object> object, Deadline valid) {
        this.cluster = cluster;
        this.request = request;
        this.valid = valid;
        uid = Tree.of(object, "metadata", "uid").string();
        acquired =
                Instant.parse(Tree.of(object, "metadata", "creationTimestamp").string());
        annotations = WaitingLine.isPlace(object) ? Tickets.keeping(Tickets.of(object)) : Map.of();
    }

    /** Empty if getting the object took so long that somebody else has it by now. */
    static Optional<Lease> begin(Cluster cluster, LeaseRequest request, Map<String, Object> object, Deadline valid) {
        Lease lease = new Lease(cluster, request, object, valid);
        boolean stale = valid.remaining().compareTo(request.duration().dividedBy(2)) < 0;
        if (stale && !lease.renew(cluster)) {
            return Optional.empty();
        }
        DaemonThreads.start("lease " + request.name(), lease::keepRenewing);
        return Optional.of(lease);
    }

    /** Counted from before a write is sent; the last fifth is left for writes that are under way. */
    static Deadline validityFromNow(LeaseRequest request) {
        return Deadline.after(request.duration().multipliedBy(4).dividedBy(5));
    }

    static String timestamp() {
        return MICRO_TIME.format(Instant.now());
    }

    public ObjectRef ref() {
        return request.ref();
    }

    /** When it was taken, by the API server's clock and to the second. */
    public Instant acquired() {
        return acquired;
    }

    /** The identity of the holder before, if that one let the Lease expire; otherwise empty. */
    public String evictedHolder() {
        return evicted;
    }

    Lease takenFrom(String holder) {
        evicted = holder;
        return this;
    }

    /** Returns only while the Lease is certainly held. Throws {@link LeaseLostException} once it is not ours. */
    public void check() {
        while (isOurs() && valid.hasPassed()) {
            renew(cluster);
        }
        if (!isOurs()) {
            throw new LeaseLostException("lost " + ref() + ": it was " + (lost ? "deleted or taken over" : "released")
                    + "; stopped, because somebody else may hold it now");
        }
    }

    /** Releases the Lease, even on an interrupted thread. If the cluster is away, the Lease is left to expire. */
    @Override
    public void close() {
        if (stopped.getCount() == 0) {
            return;
        }
        stopped.countDown();
        boolean interrupted = Thread.interrupted();
        try {
            within(cluster.calls().patience().get().atMost(RELEASE_PATIENCE), RELEASE_PATIENCE)
                    .delete(ref(), DeleteOptions.BACKGROUND.ifUid(uid));
        } catch (BerthException e) {
            // Either it is somebody else's already, or it will expire.
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean isOurs() {
        return !lost && stopped.getCount() > 0;
    }

    private void keepRenewing() {
        Duration interval = request.duration().dividedBy(5);
        Duration pause = interval;
        // Each attempt is short enough to leave time for another on a new connection.
        Cluster once = within(Deadline.after(Duration.ZERO), interval.multipliedBy(2));
        try {
            while (!lost && !stopped.await(pause.toNanos(), TimeUnit.NANOSECONDS)) {
                pause = tryToRenew(once) ? interval : interval.dividedBy(5);
            }
        } catch (InterruptedException | CancelledException e) {
            // The connection was closed. Writes still find out for themselves, in check().
        }
    }

    private boolean tryToRenew(Cluster through) {
        try {
            return renew(through);
        } catch (CancelledException e) {
            throw e;
        } catch (RuntimeException e) {
            // Whatever it was, from a login program to a proxy, the next attempt may get through.
            return false;
        }
    }

    /** Returns false if the object is no longer ours. */
    private boolean renew(Cluster through) {
        Deadline extended = validityFromNow(request);
        Map<String, Object> spec = Map.of("renewTime", timestamp(), "leaseDurationSeconds", request.seconds());
        try {
            through.patch(
                    ref(),
                    Patch.merge(Map.of("metadata", Map.of("uid", uid, "annotations", annotations), "spec", spec)));
        } catch (ApiException e) {
            if (e.isNotFound() || e.isConflict() || e.code() == 422) {
                lost = true;
                return false;
            }
            throw e;
        }
        valid = extended;
        return true;
    }

    private Cluster within(Deadline retries, Duration timeout) {
        return cluster.through(cluster.calls().retrying(() -> retries, timeout));
    }
}
