package io.jenkins.plugins.berth.engine.cluster;

import static io.jenkins.plugins.berth.engine.cluster.Samples.ADMIN;
import static io.jenkins.plugins.berth.engine.cluster.Samples.SANDBOX;
import static io.jenkins.plugins.berth.engine.cluster.Samples.generous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.FaultyProxy.Call;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class LeasesTest {
    private static final String NAMESPACE = SANDBOX.newNamespace();

    private final Leases leases = new Leases(ADMIN);
    private final String name = TestCluster.uniqueName();

    @Test
    void contendersTakeTurnsAndLeaveNothing() {
        AtomicInteger inside = new AtomicInteger();
        Supplier<Integer> turn = () -> {
            try (Lease lease = leases.acquire(request(), generous(), holder -> {})) {
                inside.incrementAndGet();
                ADMIN.get(lease.ref());
                return inside.getAndDecrement();
            }
        };

        var contenders =
                IntStream.range(0, 8).mapToObj(i -> Samples.start(turn)).toList();

        assertThat(contenders.stream().map(Samples.Running::join)).containsOnly(1);
        assertThat(ADMIN.get(request().ref())).isEmpty();
    }

    @Test
    void aWaiterIsToldWhoHoldsTheLease() {
        List<String> told = new ArrayList<>();
        try (Lease lease = leases.tryAcquire(request().describedAs("build 7")).orElseThrow()) {
            assertThat(leases.tryAcquire(request())).isEmpty();
            assertThatThrownBy(() -> leases.acquire(
                            request(),
                            Deadline.after(Duration.ofMillis(100)),
                            holder -> told.add(holder.description())))
                    .hasMessage("gave up after 100ms of waiting for " + lease.ref() + ", held by build 7");
        }
        assertThat(told).containsExactly("build 7");
    }

    @Test
    void aDeadHoldersLeaseExpiresEvenIfItsClockWasAhead() {
        ADMIN.create(foreignLease("2999-01-01T00:00:00.000000Z", 1));

        try (Lease lease = leases.acquire(request(), generous(), holder -> {})) {
            assertThat(LeaseHolder.of(ADMIN.get(lease.ref()).orElseThrow()).identity())
                    .isNotEqualTo("other");
        }
    }

    @Test
    void aLiveHolderKeepsItsLeaseEvenIfItsClockIsBehind() {
        Map<String, Object> lease = ADMIN.create(foreignLease("2001-01-01T00:00:00.000000Z", 600));

        assertThat(leases.newExpiry().of(lease).remaining()).isGreaterThan(Duration.ofMinutes(5));
    }

    @Test
    void aLeaseAbandonedLongAgoByTheServersClockNeedsNoWait() {
        Map<String, Object> lease = ADMIN.create(foreignLease("2999-01-01T00:00:00.000000Z", 600));
        Instant now = ADMIN.calls().transport().serverTime().orElseThrow();

        assertThat(new LeaseExpiry(() -> Optional.of(now.plusSeconds(3600)))
                        .of(lease)
                        .hasPassed())
                .isTrue();
    }

    @Test
    void aHolderPausedPastItsLeaseStopsWritingAndLeavesItsSuccessorAlone() {
        try (FaultyProxy proxy = FaultyProxy.to(SANDBOX);
                Cluster paused = Cluster.connect(proxy.connection().build())) {
            Lease first =
                    new Leases(paused).acquire(request().lasting(Duration.ofSeconds(2)), generous(), holder -> {});
            proxy.pause();
            try (Lease second = leases.acquire(request().heldBy("second"), generous(), holder -> {})) {
                proxy.restore();

                assertThatThrownBy(() -> paused.fenced(first::check).apply(Samples.configMap(NAMESPACE, name, "")))
                        .isInstanceOf(LeaseLostException.class);
                first.close();
                assertThat(LeaseHolder.of(ADMIN.get(second.ref()).orElseThrow()).identity())
                        .isEqualTo("second");
            }
        }
    }

    @Test
    void aHolderGoesOnAfterAnOutageLongerThanItsLeaseIfNobodyTookIt() {
        try (FaultyProxy proxy = FaultyProxy.to(SANDBOX);
                Cluster cluster = Cluster.connect(
                        proxy.connection().retryFor(Duration.ZERO).build());
                Lease lease = new Leases(cluster)
                        .tryAcquire(request().lasting(Duration.ofSeconds(3)))
                        .orElseThrow()) {
            Eventually.holds("a renewal", () -> proxy.calls().stream().anyMatch(Call::isLeaseRenewal));
            proxy.cut();
            Eventually.holds("the lapse", () -> catchThrowable(lease::check) instanceof UnreachableException);
            var writing = Samples.start(() -> cluster.retryingUntil(generous())
                    .fenced(lease::check)
                    .apply(Samples.configMap(NAMESPACE, name, "a: b")));

            proxy.restore();

            assertThat(writing.join()).containsKey("data");
        }
    }

    @Test
    void theSameHolderGetsItsLeaseAgain() {
        try (Lease first = leases.tryAcquire(request().heldBy("build 7")).orElseThrow()) {
            leases.tryAcquire(request().heldBy("build 7")).orElseThrow().close();

            assertThat(ADMIN.get(first.ref())).isEmpty();
        }
    }

    @Test
    void anInterruptedHolderStillReleases() {
        Lease lease = leases.tryAcquire(request()).orElseThrow();

        Thread.currentThread().interrupt();
        lease.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ADMIN.get(lease.ref())).isEmpty();
    }

    private LeaseRequest request() {
        return LeaseRequest.of(NAMESPACE, name).lasting(Duration.ofMinutes(5));
    }

    private Map<String, Object> foreignLease(String renewed, int seconds) {
        String spec =
                "spec: {holderIdentity: other, renewTime: '" + renewed + "', leaseDurationSeconds: " + seconds + "}";
        return Samples.object(Leases.API_VERSION, Leases.KIND, NAMESPACE, name, spec);
    }
}
