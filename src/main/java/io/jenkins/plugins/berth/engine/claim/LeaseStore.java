package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Change;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.cluster.LeaseExpiry;
import io.jenkins.plugins.berth.engine.cluster.Leases;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps each claim as a Lease, and follows them all with one watch. */
final class LeaseStore implements ClaimStore {
    private static final Duration BEFORE_NEW_WATCH = Duration.ofSeconds(1);

    private final Cluster cluster;
    private final String namespace;
    private final Clock clock;
    private final Query query;
    private final LeaseExpiry expiry;
    private final Thread follower = HostClaims.daemon(this::follow);
    private final AtomicReference<Watch> watch = new AtomicReference<>();

    private volatile List<Stored> snapshot = List.of();
    private volatile @Nullable BerthException refusal;
    private volatile Runnable listener = () -> {};
    private Map<String, Sighting> byVersion = Map.of();

    private LeaseStore(Cluster cluster, String namespace, Clock clock) {
        this.cluster = cluster;
        this.namespace = namespace;
        this.clock = clock;
        query = ClaimLease.allIn(namespace);
        expiry = new Leases(cluster).newExpiry();
    }

    static LeaseStore open(Cluster cluster, String namespace, Clock clock) {
        LeaseStore store = new LeaseStore(cluster, namespace, clock);
        store.startWatch();
        store.follower.start();
        return store;
    }

    @Override
    public List<Stored> snapshot() {
        BerthException lasting = refusal;
        if (lasting != null) {
            throw new BerthException(lasting.getMessage(), lasting);
        }
        return snapshot;
    }

    @Override
    public void confirm() {
        cluster.list(query.metadataOnly());
    }

    @Override
    public Optional<Stored> read(String id) {
        return cluster.get(ClaimLease.reference(namespace, id)).map(this::firstSight);
    }

    @Override
    public Optional<Stored> create(Claim claim) {
        try {
            return Optional.of(firstSight(cluster.create(ClaimLease.of(claim, namespace, clock.instant()))));
        } catch (ApiException e) {
            if (e.isAlreadyExists()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public Optional<Stored> replace(Stored expected, Claim claim) {
        try {
            Patch change = ClaimLease.change(expected, claim, clock.instant());
            return Optional.of(firstSight(cluster.patch(ClaimLease.reference(namespace, claim.id()), change)));
        } catch (ApiException e) {
            if (e.isConflict() || e.isNotFound()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public boolean delete(Stored expected) {
        try {
            cluster.delete(
                    ClaimLease.reference(namespace, expected.claim().id()),
                    DeleteOptions.BACKGROUND.ifResourceVersion(String.valueOf(expected.revision())));
            return true;
        } catch (ApiException e) {
            if (e.isConflict()) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public boolean needsRenewals() {
        return true;
    }

    @Override
    public boolean isGone(Holder holder) {
        try {
            return holder.pod()
                    .map(pod -> cluster.get(pod)
                            .filter(found -> runs(found, holder))
                            .isEmpty())
                    .orElse(false);
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void onChange(Runnable changed) {
        listener = changed;
    }

    @Override
    public void close() {
        follower.interrupt();
    }

    private static boolean runs(Map<String, Object> pod, Holder holder) {
        return Tree.of(pod, "metadata", "uid").string().equals(holder.podUid())
                && !List.of("Succeeded", "Failed")
                        .contains(Tree.of(pod, "status", "phase").string());
    }

    private Stored firstSight(Map<String, Object> lease) {
        return ClaimLease.read(lease, new Leases(cluster).newExpiry().of(lease));
    }

    private void startWatch() {
        Watch started = cluster.watch(query);
        watch.set(started);
        publish(started);
    }

    private void follow() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                try {
                    followUntilLost();
                } catch (BerthException e) {
                    refusal = mayPass(e) || e instanceof CancelledException ? null : e;
                    Thread.sleep(BEFORE_NEW_WATCH.toMillis());
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void followUntilLost() {
        if (watch.get() == null) {
            startWatch();
        }
        try (Watch current = Objects.requireNonNull(watch.getAndSet(null))) {
            while (true) {
                for (Change change : current.next(Deadline.never())) {
                    if (change.type() == Change.Type.DELETED) {
                        expiry.forget(change.object());
                    }
                }
                publish(current);
            }
        }
    }

    private void publish(Watch from) {
        Map<String, Sighting> next = new HashMap<>();
        for (Map<String, Object> lease : from.objects(query)) {
            String version = Tree.of(lease, "metadata", "resourceVersion").string();
            Sighting known = byVersion.get(version);
            next.put(
                    version,
                    known != null
                            ? known
                            : new Sighting(ClaimLease.read(lease, expiry.of(lease)), ClaimLease.written(lease)));
        }
        Instant serverTime = next.values().stream()
                .flatMap(sighting -> sighting.written().stream())
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        List<Stored> before = snapshot;
        byVersion = next;
        snapshot =
                next.values().stream().map(sighting -> sighting.at(serverTime)).toList();
        refusal = null;
        // Most changes are renewals, which would wake every waiter for nothing.
        if (!claimsOf(before).equals(claimsOf(snapshot))) {
            listener.run();
        }
    }

    private static Map<Long, Claim> claimsOf(List<Stored> snapshot) {
        return snapshot.stream().collect(Collectors.toMap(Stored::ticket, Stored::claim, (one, other) -> one));
    }

    private record Sighting(Stored stored, Optional<Instant> written) {
        /** A newcomer's own Lease shows the server's time, so it need not sit out one that has run out already. */
        Stored at(Instant serverTime) {
            Instant cutOff = serverTime.minus(stored.claim().lease()).minusSeconds(1);
            return written.filter(cutOff::isAfter).isPresent()
                    ? new Stored(stored.claim(), stored.ticket(), stored.revision(), Deadline.after(Duration.ZERO))
                    : stored;
        }
    }

    /** Whether asking again later may succeed. */
    static boolean mayPass(RuntimeException failure) {
        return failure instanceof UnreachableException
                || (failure instanceof ApiException answer && (answer.code() >= 500 || answer.code() == 429));
    }
}
