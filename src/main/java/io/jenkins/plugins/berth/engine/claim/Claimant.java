package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One session's side of the protocol: enter the queue, take hosts, renew, leave. Each {@link #advance} looks at the
 * store afresh and does what is due, so it may be called at any time and again after any failure, by one thread at once.
 */
final class Claimant {
    sealed interface Progress {}

    /** Something was written, or is not visible yet; the store's next change will tell more. */
    record Unsettled() implements Progress {}

    record Blocked(List<Claim> rivals) implements Progress {}

    record Holding(Claim claim) implements Progress {}

    /** The hosts stay taken, and the claim is renewed, until the session leaves. */
    record Released(String by) implements Progress {}

    record Ended(String reason) implements Progress {}

    private static final Duration BETWEEN_INQUIRIES = Duration.ofSeconds(2);

    private final ClaimRequest request;
    private final ClaimStore store;
    private final Errands errands;
    private final Clock clock;
    private final Random random;
    private final String claimId;
    private final Set<String> candidates;
    private final Set<String> inquiredAbout = new HashSet<>();
    private final Set<Holder> gone = new HashSet<>();

    private @Nullable Stored own;
    private @Nullable String attemptedId;
    private boolean visible;
    private boolean mustStillHold;
    private Deadline renewalDue = Deadline.never();
    private Deadline inquiryDue = Deadline.after(Duration.ZERO);
    private volatile Deadline trustedUntil = Deadline.never();

    Claimant(ClaimRequest request, ClaimStore store, Errands errands, Clock clock, Random random) {
        this.request = request;
        this.store = store;
        this.errands = errands;
        this.clock = clock;
        this.random = random;
        claimId = request.claimId();
        candidates = Set.copyOf(request.candidates);
        mustStillHold = request.resuming;
    }

    /** Whether others may soon take the claim for dead. Any thread may ask. */
    boolean hasLapsed() {
        return trustedUntil.hasPassed();
    }

    Progress advance() {
        List<Stored> pool = pool();
        if (own == null) {
            Optional<Progress> outside = enter(pool);
            if (outside.isPresent()) {
                return outside.get();
            }
        }
        follow(pool);
        if (own != null && isInUse(own) && (renewalDue.hasPassed() || awaitsAnswer(own.claim()))) {
            if (mustStillHold && request.holder.kind() == Holder.Kind.POD && store.isGone(request.holder)) {
                return new Ended("its pod is gone or has finished");
            }
            write(own, own.claim().isReleased() ? own.claim().lasting(lease()) : own.claim());
        }
        Stored mine = own;
        if (mine == null || !mine.claim().sessions().contains(request.session)) {
            own = null;
            return mustStillHold ? new Ended("it expired, was deleted or was taken over") : new Unsettled();
        }
        if (mine.claim().isReleased()) {
            return new Released(mine.claim().releasedBy());
        }
        if (!mine.claim().isHolding()) {
            return visible ? queue(mine, pool) : new Unsettled();
        }
        if (hasLapsed()) {
            return new Unsettled();
        }
        if (!mustStillHold && !mine.claim().within().isEmpty() && !confirmNested(mine, pool)) {
            return new Unsettled();
        }
        mustStillHold = true;
        return new Holding(mine.claim());
    }

    /** False until a snapshot shows the grant. If that does not uphold it, the claim has to queue again. */
    private boolean confirmNested(Stored mine, List<Stored> pool) {
        if (pool.stream()
                .noneMatch(
                        seen -> seen.ticket() == mine.ticket() && seen.claim().isHolding())) {
            return false;
        }
        if (new ClaimQueue(pool).upholds(mine)) {
            return true;
        }
        own = store.delete(mine) ? null : store.read(mine.claim().id()).orElse(null);
        return false;
    }

    /** A release shortens the lease, in case the holder is dead; one that is alive puts its own back. */
    private boolean awaitsAnswer(Claim claim) {
        return store.needsRenewals() && claim.isReleased() && !claim.lease().equals(lease());
    }

    private Duration lease() {
        return Duration.ofSeconds(request.lease.toSeconds());
    }

    /** A holder needs only its own record, and so outlasts whatever keeps the others' from being read. */
    private List<Stored> pool() {
        try {
            return store.snapshot().stream()
                    .filter(stored -> stored.claim().pool().equals(request.pool))
                    .toList();
        } catch (BerthException e) {
            if (own != null && mustStillHold) {
                return List.of(own);
            }
            throw e;
        }
    }

    /** Also covers a write whose answer never came. */
    void leave() {
        if (attemptedId == null) {
            return;
        }
        Optional<Stored> mine = own == null ? store.read(attemptedId) : Optional.of(own);
        while (mine.isPresent() && !withdraw(mine.get())) {
            mine = store.read(mine.get().claim().id());
        }
    }

    private boolean withdraw(Stored stored) {
        List<String> others = new ArrayList<>(stored.claim().sessions());
        if (!others.remove(request.session)) {
            return true;
        }
        return others.isEmpty()
                ? store.delete(stored)
                : store.replace(stored, stored.claim().usedBy(others)).isPresent();
    }

    /** Joins the holder's earlier claim, or makes a new one. Empty once there is a record to follow. */
    private Optional<Progress> enter(List<Stored> pool) {
        visible = false;
        Optional<Stored> earlier = pool.stream()
                .filter(this::canShare)
                .min(Comparator.comparing(stored -> !stored.claim().isHolding()))
                .flatMap(stored -> store.read(stored.claim().id()))
                .filter(this::canShare);
        if (earlier.isPresent()) {
            join(earlier.get());
        } else if (mustStillHold) {
            return Optional.of(new Ended("it expired or was released in the meantime"));
        } else {
            // Left from before a restart, and for hosts that the inventory no longer offers.
            pool.stream().filter(stored -> !stored.claim().id().equals(claimId)).forEach(this::withdraw);
            if (!create(pool)) {
                List<Stored> leaving = store.read(claimId).stream()
                        .filter(stored -> stored.claim().isReleased())
                        .flatMap(found -> pool.stream().filter(stored -> stored.revision() == found.revision()))
                        .toList();
                boolean blocked = !leaving.isEmpty() && !clearAway(leaving);
                return Optional.of(
                        blocked
                                ? new Blocked(
                                        leaving.stream().map(Stored::claim).toList())
                                : new Unsettled());
            }
        }
        return own == null ? Optional.of(new Unsettled()) : Optional.empty();
    }

    private boolean canShare(Stored stored) {
        Claim claim = stored.claim();
        boolean related = claim.holder().id().equals(request.holder.id());
        return (mustStillHold ? claim.isHolding() && isInUse(stored) : related && !claim.isReleased())
                && claim.count() == request.count
                && candidates.containsAll(claim.hosts());
    }

    private boolean isInUse(Stored stored) {
        return stored.claim().sessions().contains(request.session);
    }

    private void join(Stored earlier) {
        Set<String> sessions = new LinkedHashSet<>(earlier.claim().sessions());
        if (earlier.claim().holder().id().equals(request.holder.id())) {
            sessions.removeIf(Sessions::hasEnded);
        }
        sessions.add(request.session);
        attemptedId = earlier.claim().id();
        if (!write(earlier, earlier.claim().usedBy(List.copyOf(sessions)))) {
            own = null;
        }
    }

    private boolean create(List<Stored> pool) {
        List<String> within = request.enclosing.stream()
                .filter(id -> id.matches("[0-9a-f-]{36}"))
                .flatMap(id -> store.read(id).stream())
                .map(Stored::claim)
                .filter(outer -> outer.isHolding() && outer.pool().equals(request.pool))
                .map(Claim::id)
                .toList();
        List<String> hosts = new ClaimQueue(pool).shortlist(request.candidates, within, random);
        Claim claim = Claim.waitingFor(hosts, request, within, clock.instant());
        attemptedId = claimId;
        return renewingBy(claim, () -> store.create(claim));
    }

    private boolean write(Stored expected, Claim claim) {
        if (renewingBy(claim, () -> store.replace(expected, claim))) {
            return true;
        }
        own = store.read(claim.id()).orElse(null);
        return false;
    }

    /** The time counts from before the write, so that it ends sooner here than for anyone who sees it. */
    private boolean renewingBy(Claim claim, Supplier<Optional<Stored>> write) {
        Timing timing = Timing.of(claim);
        Deadline trust = Deadline.after(timing.trust());
        Deadline renewal = Deadline.after(timing.renewal());
        Optional<Stored> written = write.get();
        if (written.isEmpty()) {
            return false;
        }
        own = written.get();
        if (store.needsRenewals()) {
            trustedUntil = trust;
            renewalDue = renewal;
        }
        return true;
    }

    private void follow(List<Stored> pool) {
        Stored mine = Objects.requireNonNull(own);
        Optional<Stored> seen = pool.stream()
                .filter(stored -> stored.claim().id().equals(mine.claim().id()) && stored.ticket() >= mine.ticket())
                .findFirst();
        if (seen.isEmpty() && visible) {
            own = null;
        } else if (seen.isPresent() && seen.get().revision() > mine.revision()) {
            own = seen.get();
        }
        visible = seen.isPresent();
    }

    private Progress queue(Stored mine, List<Stored> pool) {
        ClaimQueue queue = new ClaimQueue(pool);
        Optional<ClaimQueue.Grant> next = queue.nextFor(mine, random);
        if (next.isPresent()) {
            Stored waiter = next.get().waiter();
            if (waiter.ticket() != mine.ticket()) {
                errands.once(
                        waiter,
                        () -> store.replace(
                                waiter, waiter.claim().granted(next.get().hosts(), clock.instant())));
            } else if (write(mine, mine.claim().granted(next.get().hosts(), clock.instant()))) {
                return advance();
            }
            return new Unsettled();
        }
        List<Stored> ahead = pool.stream()
                .filter(other -> other.claim().isHolding() || other.ticket() < mine.ticket())
                .toList();
        List<Claim> rivals = queue.aheadOf(mine).stream()
                .filter(other -> other.hosts().stream().anyMatch(candidates::contains))
                .toList();
        return clearAway(ahead) ? new Unsettled() : new Blocked(rivals);
    }

    /** Removes the claims of dead holders, and returns whether there were any. */
    private boolean clearAway(List<Stored> others) {
        boolean inquiring = inquiryDue.hasPassed();
        if (inquiring) {
            inquiryDue = Deadline.after(BETWEEN_INQUIRIES);
        }
        boolean found = false;
        for (Stored other : others) {
            boolean doubtful =
                    inquiring && (inquiredAbout.add(other.claim().id()) || other.isOverdue() || !store.needsRenewals());
            Holder holder = other.claim().holder();
            if (doubtful && store.isGone(holder)) {
                gone.add(holder);
            }
            if (other.expiry().hasPassed() || gone.contains(holder)) {
                errands.once(other, () -> store.delete(other));
                found = true;
            }
        }
        return found;
    }
}
