package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.model.Computer;
import hudson.remoting.RequestAbortedException;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.engine.claim.HostClaims;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** A page's request to the claims of a namespace: through a build that has a claim there, or else from the controller. */
final class ClusterInquiry<T> {
    private interface ThroughBuild<T> {
        T ask(ClaimHandle handle) throws IOException, InterruptedException;
    }

    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private final Deadline deadline = Deadline.after(PATIENCE);
    private final Future<T> answer;

    private ClusterInquiry(String place, ThroughBuild<T> throughBuild, Function<HostClaims, T> direct) {
        answer = Computer.threadPoolForRemoting.submit(() -> ask(place, throughBuild, direct));
    }

    static ClusterInquiry<List<ClaimStatus>> status(String place) {
        return new ClusterInquiry<>(place, ClaimHandle::status, HostClaims::status);
    }

    static ClusterInquiry<String> release(String place, String claim, String by) {
        return new ClusterInquiry<>(
                place,
                handle -> {
                    handle.release(claim, by);
                    return claim;
                },
                claims -> {
                    claims.askToRelease(claim, by);
                    return claim;
                });
    }

    /** Throws a {@link BerthException} that says why there is none. */
    T answer() {
        try {
            return answer.get(deadline.remaining().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new BerthException(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
        } catch (TimeoutException e) {
            throw new BerthException("the cluster did not answer within " + deadline, e);
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        } finally {
            answer.cancel(true);
        }
    }

    private static <T> T ask(String place, ThroughBuild<T> throughBuild, Function<HostClaims, T> direct)
            throws IOException, InterruptedException {
        ControllerClaims controller = ControllerClaims.get();
        BerthException failure = null;
        Optional<ClaimHandle> handle = controller.open().stream()
                .flatMap(claim -> claim.handleIn(place).stream())
                .findAny();
        if (handle.isPresent()) {
            try {
                return throughBuild.ask(handle.get());
            } catch (IOException | RequestAbortedException | BerthException e) {
                failure = new BerthException(String.valueOf(e.getMessage()), e);
            }
        }
        ClaimUse latest = controller.ledger().all().stream()
                .filter(use -> use.place.equals(place))
                .reduce((older, newer) -> newer)
                .orElseThrow(
                        () -> new BerthException("no build has used that cluster lately; use 'berth hosts release'"));
        try {
            return ClusterPool.of(latest).ask(direct);
        } catch (BerthException e) {
            throw failure == null ? e : failure;
        }
    }
}
