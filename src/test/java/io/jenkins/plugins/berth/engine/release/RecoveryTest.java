package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.Leases;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class RecoveryTest {
    private static final String SLOW =
            """
            maps: [a, abandoned]
            message: slow
            hooks:
              - {name: first, events: pre-upgrade, pod: true}
              - {name: migrate, events: post-upgrade, time: forever, policy: hook-succeeded}
            """;

    private final Site site = new Site();

    /** The process that gets killed. */
    static final class Doomed {
        private Doomed() {}

        public static void main(String[] args) {
            DeployRequest request = DeployRequest.builder(new ReleaseId(args[1], "shop"))
                    .values(Yaml.readValues(SLOW, "values"))
                    .build();
            try (Cluster cluster =
                    Cluster.connect(Connection.kubeconfigFile(Path.of(args[0])).build())) {
                new Releases(cluster, Events.NONE).upgrade(Chart.load(Path.of(args[2])), request);
            }
        }
    }

    @Test
    void afterKillNineTheNextUpgradeWaitsForTheHookAndRemovesWhatWasLeft(@TempDir Path folder) throws Exception {
        site.deploy("{}");
        Process doomed = new ProcessBuilder(Outcome.words(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Doomed.class.getName(),
                        TestCluster.shared().kubeconfig(),
                        site.namespace,
                        Shop.FILES.writeIn(folder)))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        try {
            site.awaitRunning("migrate");
        } finally {
            doomed.destroyForcibly().waitFor();
        }
        assertThat(site.statuses()).containsExactly("1 deployed", "2 pending-upgrade");

        Background<Deployment> next = new Background<>(() -> site.deploy("{message: next}"));
        site.awaitLog("which revision 2 left running");
        assertThat(site.statuses()).containsExactly("1 deployed", "2 failed");
        site.finish("migrate");
        next.result();

        assertThat(site.messages()).isEqualTo(Map.of("a", "next"));
        assertThat(site.job("migrate")).isNull();
        assertThat(site.helmStatuses()).containsExactly("1 superseded", "2 failed", "3 deployed");
    }

    @Test
    void anInterruptFailsTheRevisionAtOnceAndTheSameOperationResumesIt() {
        site.deploy("{}");
        DeployRequest.Builder request = site.request(SLOW)
                .rollbackOnFailure(true)
                .options(options().operationId("one").build());
        Background<Deployment> aborted = new Background<>(() -> site.deploy(request));
        String job = site.awaitRunning("migrate");

        Throwable cancelled = aborted.interrupt().failure();
        assertThat(cancelled).isInstanceOf(CancelledException.class);
        assertThat(cancelled.getSuppressed()).hasAtLeastOneElementOfType(DeploymentException.class);
        assertThat(site.statuses()).containsExactly("1 deployed", "2 failed");
        assertThat(Site.CLUSTER.list(Leases.in(site.namespace))).isEmpty();

        site.log.clear();
        Background<Deployment> resumed = new Background<>(() -> site.deploy(request));
        site.awaitLog("Resuming post-upgrade hook");
        assertThat(site.job("migrate")).isEqualTo(job);
        site.finish("migrate");

        assertThat(resumed.result().revision().description()).isEqualTo("Upgrade complete");
        assertThat(resumed.result().hooks()).extracting(HookRun::succeeded).containsExactly(true, true);
        assertThat(site.log).noneMatch(line -> line.startsWith("Running"));
        assertThat(site.statuses()).containsExactly("1 superseded", "2 deployed");
    }

    @Test
    void anInterruptedInstallCanSimplyBeRunAgain() {
        DeployRequest slow = site.request("hooks: [{name: setup, events: pre-install, time: forever}]")
                .build();
        Background<Deployment> aborted = new Background<>(() -> site.releases.install(Shop.CHART, slow));
        site.awaitRunning("setup");
        assertThat(aborted.interrupt().failure()).isInstanceOf(CancelledException.class);

        // The hook never ends, and must not wedge the release either.
        OperationOptions brief = options().timeout(Duration.ofSeconds(1)).build();
        Deployment again = site.releases.install(
                Shop.CHART, site.request("{}").options(brief).build());
        assertThat(again.action()).isEqualTo(Deployment.Action.INSTALL);
        assertThat(site.log).anyMatch(line -> line.contains("a hook of revision 1 did not succeed"));
        assertThat(site.statuses()).containsExactly("1 failed", "2 deployed");
    }

    @Test
    void aRepeatedCallReportsHowTheOperationEndedEvenAfterOthers(@TempDir Path folder) {
        site.deploy("{}");
        Deployment done = site.deploy("{message: mine}", options().operationId("done"));
        site.helm("upgrade", "shop", Shop.FILES.writeIn(folder), "--set", "message=helm")
                .succeeded();
        DeployRequest.Builder undone = site.request("{maps: [], doomed: true}")
                .rollbackOnFailure(true)
                .options(options().operationId("undone").build());
        Deployment failed = failure(() -> site.deploy(undone));

        Deployment doneAgain = site.deploy("{message: mine}", options().operationId("done"));
        assertThat(doneAgain.revision().number()).isEqualTo(2);
        assertThat(doneAgain.diff()).isEqualTo(done.diff());
        Deployment failedAgain = failure(() -> site.deploy(undone));
        assertThat(failedAgain.outcome()).isEqualTo(Deployment.Outcome.ROLLED_BACK);
        assertThat(failedAgain.cause()).isEqualTo(failed.cause());
        assertThat(site.statuses()).hasSize(5);
        assertThat(site.messages()).isEqualTo(Map.of("a", "helm"));
    }

    @Test
    void anInterruptedAutomaticRollbackIsFinishedByTheRepeatedCall() {
        site.deploy("hooks: [{name: restore, events: pre-rollback, time: forever}]");
        DeployRequest.Builder request = site.request("{maps: [b], doomed: true}")
                .rollbackOnFailure(true)
                .options(options().operationId("one").build());
        Background<Deployment> aborted = new Background<>(() -> site.deploy(request));
        site.awaitRunning("restore");
        assertThat(aborted.interrupt().failure()).isInstanceOf(CancelledException.class);
        site.finish("restore");

        assertThat(failure(() -> site.deploy(request)).restored().number()).isEqualTo(3);
        assertThat(site.statuses()).containsExactly("1 superseded", "2 failed", "3 deployed");
        assertThat(site.messages()).containsOnlyKeys("a");
    }

    @Test
    void aLostConnectionLeavesTheRevisionToBeResumedRatherThanRolledBack() {
        site.deploy("{}");
        OperationOptions options =
                options().operationId("one").timeout(Duration.ofSeconds(1)).build();
        DeployRequest.Builder request = site.request("{maps: [a, b], message: new}")
                .rollbackOnFailure(true)
                .options(options);
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(proxy.connection().build())) {
            proxy.answer(403, 1, call -> call.isWrite() && call.target().contains("/configmaps/a"));
            proxy.drop(
                    Integer.MAX_VALUE, call -> call.isWrite() && call.target().contains("/configmaps/b"));
            Deployment lost = failure(() -> new Releases(cluster, Events.NONE).upgrade(Shop.CHART, request.build()));
            assertThat(lost.outcome()).isEqualTo(Deployment.Outcome.FAILED);
        }
        assertThat(site.deploy(request).revision().number()).isEqualTo(2);
        assertThat(site.messages()).isEqualTo(Map.of("a", "new", "b", "new"));
    }

    @Test
    void helmsPendingRevisionIsTakenOverOnlyWhenOldOrOnRequest(@TempDir Path folder) throws Exception {
        site.deploy("{}");
        killHelmDuringUpgrade(folder, "one");
        Deployment refused = failure(() -> site.deploy("{}"));
        assertThat(refused.cause()).contains("revision 2", "pending-upgrade", "30 minutes", "--take-over");

        site.deploy("{message: taken}", options().takeOverAfter(Duration.ZERO));
        killHelmDuringUpgrade(folder, "two");
        Clock later = Clock.offset(Clock.systemUTC(), Duration.ofMinutes(31));
        site.releases
                .withClock(later)
                .upgrade(Shop.CHART, site.request("{message: aged}").build());

        assertThat(site.messages()).isEqualTo(Map.of("a", "aged"));
        assertThat(site.helmStatuses())
                .containsExactly("1 superseded", "2 failed", "3 superseded", "4 failed", "5 deployed");
    }

    private void killHelmDuringUpgrade(Path folder, String map) throws IOException, InterruptedException {
        String values = "maps={" + map + "},web.image=web,web.fail=never-ready";
        Process helm = site.command(
                        Program.HELM, "upgrade", "shop", Shop.FILES.writeIn(folder), "--wait", "--set", values)
                .start();
        try {
            Eventually.holds("Helm's objects", () -> site.messages().containsKey(map));
        } finally {
            helm.destroyForcibly().waitFor();
        }
    }
}
