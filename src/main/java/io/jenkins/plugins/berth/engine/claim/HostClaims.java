package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;

/** The claims of one namespace, file or folder, for any number of threads. */
public final class HostClaims implements AutoCloseable {
    private static final long TICK_MILLIS = 200;
    private static final Duration TIME_TO_REST = Duration.ofSeconds(5);

    private final ClaimStore store;
    private final Clock clock;
    private final Random random;
    private final Errands errands = new Errands();
    private final Set<HostClaim> open = ConcurrentHashMap.newKeySet();
    private final Set<Semaphore> observers = ConcurrentHashMap.newKeySet();
    private final ExecutorService workers = Executors.newCachedThreadPool(HostClaims::daemon);
    private final Executor timer = CompletableFuture.delayedExecutor(TICK_MILLIS, TimeUnit.MILLISECONDS, workers);
    private final AtomicBoolean ticking = new AtomicBoolean();

    HostClaims(ClaimStore store, Clock clock, Random random) {
        this.store = store;
        this.clock = clock;
        this.random = random;
    }

    /** Each claim is a Lease in the namespace. Closing does not close the cluster. */
    public static HostClaims inCluster(Cluster cluster, String namespace) {
        return of(LeaseStore.open(cluster, namespace, Clock.systemUTC()));
    }

    /** For one process. Its claims do not expire: they end when released, or when their holder is gone. */
    public static HostClaims inFile(Path file, Predicate<Holder> isGone) {
        return of(new FileStore(file, isGone));
    }

    /** For the processes of one machine. Claims are renewed and expire as in a cluster. */
    public static HostClaims inFolder(Path folder) {
        return of(new FolderStore(folder, Clock.systemUTC()));
    }

    private static HostClaims of(ClaimStore store) {
        HostClaims claims = new HostClaims(store, Clock.systemUTC(), new SecureRandom());
        store.onChange(claims::changed);
        return claims;
    }

    /** Enters the queue and returns at once. The events tell who is in the way. */
    public HostClaim claim(ClaimRequest request, Events events) {
        return claim(request, events, Holder::name);
    }

    /** The same, for a waiter whose readers may not learn the name of every holder. */
    public HostClaim claim(ClaimRequest request, Events events, Function<Holder, String> names) {
        HostClaim claim =
                new HostClaim(request, new Claimant(request, store, errands, clock, random), workers, events, names);
        open.add(claim);
        claim.wake();
        keepTicking();
        return claim;
    }

    /** By pool; within one, the holders and then the waiters in their order. */
    public List<ClaimStatus> status() {
        return store.snapshot().stream()
                .sorted(Comparator.comparingLong(Stored::ticket))
                .map(ClaimStatus::of)
                .sorted(Comparator.comparing(ClaimStatus::pool)
                        .thenComparing(claim -> claim.hosts().isEmpty()))
                .toList();
    }

    /** As {@link #status}, but fails if the cluster cannot be reached just now, where that gives what was last seen. */
    public List<ClaimStatus> confirmedStatus() {
        store.confirm();
        return status();
    }

    /**
     * Tells a claim's holder to stop, and waits some seconds for that. The hosts are free only once it has stopped, or
     * has proved dead by not answering for ten seconds; until then the claim's state is {@code RELEASING}.
     *
     * @param by who does this, for the holder's log
     */
    public void release(String claimId, String by) {
        askToRelease(claimId, by);
        awaitRelease(claimId);
    }

    /** The waiting part of {@link #release}. False if the holder is alive and has not stopped yet. */
    public boolean awaitRelease(String claimId) {
        return store.read(claimId)
                .filter(told -> told.claim().isReleased())
                .map(this::awaitDeparture)
                .orElse(true);
    }

    /** Releases a claim without waiting. */
    public void askToRelease(String claimId, String by) {
        tell(claimId, by)
                .filter(told ->
                        told.expiry().hasPassed() || store.isGone(told.claim().holder()))
                .ifPresent(store::delete);
    }

    private Optional<Stored> tell(String claimId, String by) {
        Optional<Stored> told = store.read(claimId);
        while (told.isPresent() && !told.get().claim().isReleased()) {
            Stored current = told.get();
            if (current.expiry().hasPassed() || store.isGone(current.claim().holder())) {
                if (store.delete(current)) {
                    return Optional.empty();
                }
            } else {
                store.replace(current, current.claim().released(by));
            }
            told = store.read(claimId).filter(next -> next.ticket() == current.ticket());
        }
        return told;
    }

    /** Removes, without waiting, the claims of holders that are known to have stopped. */
    public void removeAll(Predicate<Holder> stopped) {
        store.snapshot().stream()
                .filter(stored -> stopped.test(stored.claim().holder()))
                .forEach(this::remove);
    }

    /** Claims that are still open stay on record, until they expire or their sessions take them up again. */
    @Override
    public void close() {
        List<HostClaim> abandoned = List.copyOf(open);
        abandoned.forEach(HostClaim::abandon);
        open.clear();
        // A late write would replace the file under whoever opens it next.
        Deadline deadline = Deadline.after(TIME_TO_REST);
        try {
            for (HostClaim claim : abandoned) {
                claim.awaitRest(deadline);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        store.close();
    }

    private boolean awaitDeparture(Stored told) {
        Deadline deadline = Deadline.after(Claim.TIME_TO_ANSWER.plusSeconds(1));
        Semaphore changes = new Semaphore(0);
        observers.add(changes);
        try {
            while (current(told).isPresent() && !deadline.hasPassed()) {
                if (changes.tryAcquire(TICK_MILLIS * 2, TimeUnit.MILLISECONDS)) {
                    changes.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        } finally {
            observers.remove(changes);
        }
        return current(told)
                .map(left -> (store.isGone(left.claim().holder())
                                || (left.revision() == told.revision()
                                        && told.expiry().hasPassed()))
                        && store.delete(left))
                .orElse(true);
    }

    private void remove(Stored stored) {
        Optional<Stored> left = current(stored);
        while (left.isPresent() && !store.delete(left.get())) {
            left = current(stored);
        }
    }

    private Optional<Stored> current(Stored stored) {
        return store.read(stored.claim().id()).filter(found -> found.ticket() == stored.ticket());
    }

    private void changed() {
        open.forEach(HostClaim::wake);
        observers.forEach(Semaphore::release);
    }

    /** Renewals and deadlines are due by the clock; a tick that finds none due sends nothing. */
    private void keepTicking() {
        if (!open.isEmpty() && ticking.compareAndSet(false, true)) {
            timer.execute(this::tick);
        }
    }

    private void tick() {
        open.removeIf(HostClaim::isClosed);
        open.forEach(HostClaim::tick);
        ticking.set(false);
        keepTicking();
    }

    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "berth-claims");
        thread.setDaemon(true);
        return thread;
    }
}
