package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.Lease;
import io.jenkins.plugins.berth.engine.cluster.LeaseRequest;
import io.jenkins.plugins.berth.engine.cluster.Leases;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.internal.lease.Tickets;
import io.jenkins.plugins.berth.engine.cluster.internal.lease.WaitingLine;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

    @Test
    void waitersAreServedInTheOrderInWhichTheyCame() {
        site.deploy("{}");
        Background<Deployment> holder = new Background<>(() -> site.deploy(SLOW_HOOK));
        site.awaitRunning("migrate");
        List<Background<Deployment>> waiters = new ArrayList<>();
        for (int place = 0; place < 6; place++) {
            Site waiter = new Site(site.namespace);
            String values = "{message: m" + place + "}";
            waiters.add(new Background<>(() -> waiter.deploy(values)));
            waiter.awaitLog("Waiting for release");
        }
        Eventually.holds("every place to have been renewed", () -> Site.CLUSTER.list(Leases.in(site.namespace)).stream()
                .noneMatch(lease -> Tree.of(lease, "spec", "renewTime").equals(Tree.of(lease, "spec", "acquireTime"))));
        site.finish("migrate");

        assertThat(holder.result().revision().number()).isEqualTo(2);
        assertThat(waiters)
                .extracting(waiter -> waiter.result().revision().number())
                .containsExactly(3, 4, 5, 6, 7, 8);
        assertThat(site.messages()).isEqualTo(Map.of("a", "m5"));
        assertThat(Site.CLUSTER.list(Leases.in(site.namespace))).isEmpty();
    }

    @Test
    void aNewcomerDoesNotPassAWaiterAndADeadWaiterDropsOut() {
        WaitingLine line = new WaitingLine(LeaseRequest.of(site.namespace, "berth.release.shop"));
        Map<String, Object> early = Site.CLUSTER.create(lease("berth.waiting.early", line.labels(), "the early one"));

        Background<Deployment> newcomer = new Background<>(() -> site.deploy("{}"));
        site.awaitLog("held by the early one");
        assertThat(site.statuses()).isEmpty();
        Site.CLUSTER.patch(
                ObjectRef.of(early),
                Patch.merge(Map.of(
                        "spec",
                        Map.of("leaseDurationSeconds", 1),
                        "metadata",
                        Map.of("annotations", Tickets.keeping(Tickets.of(early))))));

        assertThat(newcomer.result().revision().number()).isEqualTo(1);
        assertThat(Site.CLUSTER.list(Leases.in(site.namespace))).isEmpty();
    }

    /** The first release of Berth holds a release by creating this Lease, and knows nothing of the queue. */
    @Test
    void holdersThatDoNotQueueExcludeOursAndAreExcludedByThem() {
        site.deploy("{}");
        Map<String, Object> theirs = lease("berth.release.shop", Map.of(), "an earlier Berth");
        Site.CLUSTER.create(theirs);
        Background<Deployment> ours = new Background<>(() -> site.deploy(SLOW_HOOK));
        site.awaitLog("held by an earlier Berth");
        assertThat(site.statuses()).containsExactly("1 deployed");

        Site.CLUSTER.delete(ObjectRef.of(theirs));
        site.awaitRunning("migrate");
        assertThatThrownBy(() -> Site.CLUSTER.create(theirs)).hasMessageContaining("already exists");
        site.finish("migrate");
        ours.result();
    }

    @Test
    void renewingGoesOnAfterTheLoginProgramHasFailed(@TempDir Path folder) throws IOException {
        Path failOnce = folder.resolve("fail-once");
        Path script = Files.writeString(
                folder.resolve("login.sh"),
                """
                if rm '%s' 2>/dev/null; then echo 'try again' >&2; exit 1; fi
                echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential",
                  "status": {"token": "%s", "expirationTimestamp": "2001-01-01T00:00:00Z"}}'
                """
                        .formatted(failOnce, TestCluster.shared().token()));
        String login =
                "exec: {apiVersion: client.authentication.k8s.io/v1, command: /bin/sh, args: ['" + script + "']}";
        Path kubeconfig = Files.writeString(
                folder.resolve("kubeconfig"),
                TestCluster.shared().kubeconfigText().replaceFirst("token: .*", login));
        try (Cluster cluster = Cluster.connect(Connection.kubeconfigFile(kubeconfig)
                        .environment(Map.of("PATH", "/usr/bin:/bin"))
                        .build());
                Lease lease = new Leases(cluster)
                        .tryAcquire(LeaseRequest.of(site.namespace, "held").lasting(Duration.ofSeconds(3)))
                        .orElseThrow()) {
            Files.createFile(failOnce);
            Eventually.holds("the failure", () -> !Files.exists(failOnce));
            Supplier<Tree> renewed = () -> Tree.of(Site.CLUSTER.get(lease.ref()).orElseThrow(), "spec", "renewTime");
            Tree before = renewed.get();
            Eventually.holds("another renewal", () -> !renewed.get().equals(before));
        }
    }

    private Map<String, Object> lease(String name, Map<String, String> labels, String holder) {
        return Map.of(
                "apiVersion",
                "coordination.k8s.io/v1",
                "kind",
                "Lease",
                "metadata",
                Map.of("name", name, "namespace", site.namespace, "labels", labels),
                "spec",
                Map.of("holderIdentity", holder, "leaseDurationSeconds", 600));
    }
}
