package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class LockingTest {
    private static final String SLOW_HOOK = "hooks: [{name: migrate, events: pre-upgrade, time: forever}]";

    private final Site site = new Site();

    @Test
    void sixteenConcurrentUpgradesAllSucceedWithGaplessRevisions() {
        List<Background<Deployment>> upgrades = IntStream.range(0, 16)
                .mapToObj(n -> new Background<>(() -> site.deploy(
                        "{maps: [a, m" + n + "], message: m" + n + "}",
                        options().historyMax(0))))
                .toList();
        List<Deployment> done = upgrades.stream()
                .map(Background::result)
                .sorted(Comparator.comparingInt(
                        deployment -> deployment.revision().number()))
                .toList();

        assertThat(done)
                .extracting(deployment -> deployment.revision().number())
                .isEqualTo(IntStream.rangeClosed(1, 16).boxed().toList());
        assertThat(site.statuses())
                .hasSize(16)
                .filteredOn(line -> !line.endsWith("superseded"))
                .containsExactly("16 deployed");
        String winner = site.messages().get("a");
        assertThat(done.get(15).notes()).endsWith(winner + ".");
        assertThat(site.messages()).containsOnlyKeys("a", winner);
    }

    @Test
    void thoseWhoWaitAreToldWhoHoldsTheRelease() {
        site.deploy("{}");
        Provenance ana = new Provenance("ana", "shop/main #42", "", "0a1b2c");
        Background<Deployment> holder =
                new Background<>(() -> site.deploy(SLOW_HOOK, options().provenance(ana)));
        site.awaitRunning("migrate");

        Deployment impatient = failure(() -> site.deploy("{}", options().lockTimeout(Duration.ofMillis(100))));
        assertThat(impatient.outcome()).isEqualTo(Deployment.Outcome.REFUSED);
        assertThat(impatient.cause()).contains("ana, build shop/main #42");
        assertThat(site.log).anyMatch(line -> line.endsWith("held by ana, build shop/main #42"));

        Background<Deployment> patient = new Background<>(() -> site.deploy("{message: later}"));
        site.finish("migrate");
        assertThat(holder.result().revision().provenance()).isEqualTo(ana);
        assertThat(patient.result().revision().number()).isEqualTo(3);
    }

    @Test
    void aHolderPausedPastItsLeaseStopsWriting() {
        site.deploy("{}");
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(proxy.connection().build())) {
            Releases sleepy = new Releases(cluster, Events.NONE).withLeaseDuration(Duration.ofSeconds(6));
            DeployRequest request = site.request("{maps: [a, stale], message: stale, " + SLOW_HOOK + "}")
                    .build();
            Background<Deployment> holder = new Background<>(() -> sleepy.upgrade(Shop.CHART, request));
            site.awaitRunning("migrate");
            Eventually.holds("the watch on the hook", () -> proxy.calls().stream()
                    .anyMatch(call -> call.isWatch() && call.target().contains("/pods")));
            proxy.pause();
            Background<Deployment> next = new Background<>(() -> site.deploy("{message: next}"));
            site.awaitLog("revision 2 was abandoned");
            int writes = proxy.writes().size();

            site.finish("migrate");
            next.result();
            proxy.restore();

            assertThat(holder.failure()).isInstanceOf(DeploymentException.class).hasMessageContaining("Lease");
            assertThat(proxy.writes().stream().skip(writes))
                    .allMatch(call -> call.target().contains("/leases/"));
        }
        assertThat(site.messages()).isEqualTo(Map.of("a", "next"));
        assertThat(site.statuses()).containsExactly("1 superseded", "2 failed", "3 deployed");
    }

    @Test
    void aBusyServerAndLostAnswersAreRetriedThrough() {
        site.deploy("{maps: [a, old]}");
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(proxy.connection().build())) {
            proxy.loseAnswer(
                    1, call -> call.method().equals("POST") && call.target().contains("/secrets"));
            proxy.loseAnswer(
                    1, call -> call.method().equals("PUT") && call.target().contains("/secrets"));
            proxy.answer(429, 2, call -> call.isWrite() && call.target().contains("/configmaps/a"));
            proxy.answer(
                    503,
                    2,
                    call -> call.method().equals("DELETE") && call.target().contains("/configmaps"));
            new Releases(cluster, Events.NONE)
                    .upgrade(Shop.CHART, site.request("{message: through}").build());
        }
        assertThat(site.messages()).isEqualTo(Map.of("a", "through"));
        assertThat(site.statuses()).containsExactly("1 superseded", "2 deployed");
    }
}
