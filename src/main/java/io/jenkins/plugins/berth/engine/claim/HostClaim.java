package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A place in the queue, and later the hosts. It needs no thread of the caller's; close it to give up either. */
public final class HostClaim implements AutoCloseable {
    /** The hosts of a claim, and the claim's id. */
    public record Grant(String id, List<String> hosts) implements Serializable {
        public Grant {
            hosts = List.copyOf(hosts);
        }

        /** Such as {@code web2 (1 of 3 matching hosts)}, so that nobody takes a part for the whole group. */
        public String describeAmong(int matching) {
            String share = hosts.size() < matching ? " (" + hosts.size() + " of " + matching + " matching hosts)" : "";
            return String.join(", ", hosts) + share;
        }
    }

    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(5);
    private static final Duration TIME_TO_RELEASE = Duration.ofSeconds(20);

    private final ClaimRequest request;
    private final Claimant claimant;
    private final Executor workers;
    private final Events events;
    private final Function<Holder, String> names;
    private final Deadline timeout;
    private final Deadline lastChance;
    private final CompletableFuture<Grant> granted = new CompletableFuture<>();
    private final CompletableFuture<String> lost = new CompletableFuture<>();
    private final CompletableFuture<Void> left = new CompletableFuture<>();
    private final AtomicInteger wakeUps = new AtomicInteger();
    private final Lock advancing = new ReentrantLock();

    private volatile boolean closing;
    private volatile boolean abandoned;
    private volatile boolean ended;
    private volatile boolean released;
    private volatile boolean forfeited;
    private volatile @Nullable Grant grant;
    private volatile Duration timeToStop = Duration.ZERO;
    private volatile String trouble = "";
    private volatile String reported = "";
    private volatile Deadline nextReport = Deadline.after(Duration.ZERO);

    HostClaim(
            ClaimRequest request, Claimant claimant, Executor workers, Events events, Function<Holder, String> names) {
        this.names = names;
        this.request = request;
        this.claimant = claimant;
        this.workers = workers;
        this.events = events;
        timeout = request.timeout == null ? Deadline.never() : Deadline.after(request.timeout);
        lastChance = Deadline.after(timeout.remaining().plus(TIME_TO_RELEASE));
    }

    /** Completes with the hosts, or with a {@link BerthException} that says why there will be none. */
    public CompletableFuture<Grant> granted() {
        return granted.copy();
    }

    /** Completes with a message if the hosts are lost. Stop using them within {@link #timeToStop}, then close. */
    public CompletableFuture<String> lost() {
        return lost.copy();
    }

    public Duration timeToStop() {
        return timeToStop;
    }

    /** Whether it ended because somebody released it. */
    public boolean wasReleased() {
        return released;
    }

    /** Whether others may have the hosts by now. A claim that was only released keeps them until it is closed. */
    public boolean isForfeited() {
        return forfeited || (grant != null && claimant.hasLapsed());
    }

    /** Waits for the hosts. */
    public Grant await() {
        try {
            return granted.get();
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        } catch (ExecutionException e) {
            throw new BerthException(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
        }
    }

    /** Frees the hosts, or leaves the queue, even on an interrupted thread. If that fails, the claim expires. */
    @Override
    public void close() {
        giveUp();
    }

    /** Closes the claim, and returns whether its record is known to be gone. */
    public boolean giveUp() {
        closing = true;
        wake();
        try {
            left.orTimeout(TIME_TO_RELEASE.toSeconds(), TimeUnit.SECONDS).join();
            return !abandoned;
        } catch (CompletionException e) {
            String cause = e.getCause() instanceof BerthException failure ? failure.getMessage() : "no answer";
            events.warning("the claim could not be released, and is left to expire: " + cause);
            return false;
        }
    }

    boolean isClosed() {
        return left.isDone();
    }

    /** Stops renewing, but leaves the record for the session to take up again. */
    void abandon() {
        ended = true;
        abandoned = !left.isDone();
        left.complete(null);
    }

    /** Once abandoned, waits for a write that is under way. */
    void awaitRest(Deadline deadline) throws InterruptedException {
        if (advancing.tryLock(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS)) {
            advancing.unlock();
        }
    }

    /** Watches the deadlines apart from the worker, which may be stuck in a request. */
    void tick() {
        String cause = trouble.isEmpty() ? "" : " (" + trouble + ")";
        if (grant != null && claimant.hasLapsed()) {
            end("it could not be renewed in time" + cause);
        } else if (grant == null && lastChance.hasPassed()) {
            end("the cluster did not answer in time" + cause);
        }
        wake();
    }

    void wake() {
        if (!left.isDone() && wakeUps.getAndIncrement() == 0) {
            workers.execute(this::work);
        }
    }

    private void work() {
        int handled;
        do {
            handled = wakeUps.get();
            if (closing) {
                leave();
                return;
            }
            advancing.lock();
            try {
                if (!ended || (released && !forfeited && !left.isDone())) {
                    advance();
                }
            } finally {
                advancing.unlock();
            }
        } while (wakeUps.addAndGet(-handled) > 0);
    }

    private void leave() {
        try {
            claimant.leave();
            left.complete(null);
        } catch (RuntimeException e) {
            left.completeExceptionally(e);
        }
    }

    private void advance() {
        try {
            Claimant.Progress progress = claimant.advance();
            trouble = "";
            if (progress instanceof Claimant.Holding holding) {
                hold(holding.claim());
            } else if (progress instanceof Claimant.Blocked blocked) {
                keepWaiting(WaitReport.obstacles(request, blocked.rivals(), names));
            } else if (progress instanceof Claimant.Released release) {
                released = true;
                end("it was released by " + release.by());
            } else if (progress instanceof Claimant.Ended over) {
                forfeited = true;
                end(over.reason());
            }
        } catch (RuntimeException e) {
            trouble = e instanceof BerthException ? String.valueOf(e.getMessage()) : e.toString();
            if (grant == null && LeaseStore.mayPass(e)) {
                keepWaiting(trouble);
            } else if (grant == null) {
                end(trouble);
            }
        }
    }

    private synchronized void hold(Claim claim) {
        if (grant == null && !ended) {
            Grant hosts = new Grant(claim.id(), claim.hosts());
            timeToStop = Timing.of(claim).timeToStop();
            grant = hosts;
            workers.execute(() -> granted.complete(hosts));
        }
    }

    private void keepWaiting(String obstacles) {
        if (timeout.hasPassed()) {
            end(Duration.ZERO.equals(request.timeout) ? obstacles : "timed out after " + timeout + ": " + obstacles);
        } else if (!obstacles.equals(reported) && nextReport.hasPassed()) {
            reported = obstacles;
            nextReport = Deadline.after(BETWEEN_REPORTS);
            events.progress("Waiting for " + WaitReport.wish(request) + ": " + obstacles);
        }
    }

    /** Callers' code runs on a worker of its own, so that it may close this claim. */
    private synchronized void end(String reason) {
        if (ended || closing) {
            return;
        }
        ended = true;
        Grant held = grant;
        List<String> hosts = held == null ? request.candidates : held.hosts();
        String loss = "lost the claim on " + String.join(", ", hosts) + ": " + reason;
        if (held != null) {
            workers.execute(() -> lost.complete(loss));
        } else {
            String message = request.resuming ? loss : "cannot claim " + WaitReport.wish(request) + ": " + reason;
            workers.execute(() -> granted.completeExceptionally(new BerthException(message)));
        }
    }
}
