package io.jenkins.plugins.berth.cli.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.Config;
import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starting, leading and stopping. */
class OperatorLifeTest {
    private final Resources resources = Resources.withWidgets();
    private final Terminal terminal = OperatorProcess.watching(resources.namespace());
    private final ObjectRef lease = resources.ref("coordination.k8s.io/v1", "Lease", "widgets-lock");
    private Path watches;

    @TempDir
    Path folder;

    @BeforeEach
    void writeOperator() throws IOException {
        Program.ANSIBLE_RUNNER.path();
        Files.writeString(
                folder.resolve("play.yml"),
                """
                - hosts: localhost
                  tasks:
                    - {name: begin, debug: {msg: begun}}
                    - {raw: "until test -e {{ gate }}; do sleep 0.1; done", when: gate is defined}
                """);
        watches = Files.writeString(
                folder.resolve("watches.yaml"),
                "- {group: tests.berth.jenkins.io, version: v1, kind: Widget, playbook: play.yml}");
    }

    @AfterEach
    void disconnect() {
        resources.close();
    }

    @Test
    void aStandbyTakesOverFromAKilledLeader() throws IOException {
        try (OperatorProcess leader = candidate()) {
            leader.awaitLog("leading");
            try (OperatorProcess standby = candidate()) {
                standby.awaitLog("standing by");
                assertThat(standby.log()).doesNotContain("watching");

                leader.process().destroyForcibly().onExit().join();

                resources.awaitCondition(resources.widget("orphan", ""), "Successful");
                assertThat(standby.log()).contains("leading");
            }
        }
    }

    @Test
    void aLeaderThatLosesItsLeaseStopsWithItsRuns() throws IOException, InterruptedException {
        resources.widget("slow", "spec: {gate: " + folder.resolve("never") + "}");
        try (OperatorProcess leader = candidate()) {
            leader.awaitLog("begun");
            var runs = leader.process().descendants().toList();
            String renewed =
                    Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace("Z", ".000000Z");

            resources.patch(
                    lease, "spec: {holderIdentity: rival, leaseDurationSeconds: 600, renewTime: '" + renewed + "'}");

            assertThat(leader.awaitExit()).isEqualTo(1);
            assertThat(leader.log()).contains("Error: lost the Lease");
            assertThat(runs).isNotEmpty();
            Eventually.holds("the runs' end", () -> runs.stream()
                    .noneMatch(run -> run.info().command().isPresent()));
            assertThat(resources.get(lease).at("spec", "holderIdentity").string())
                    .isEqualTo("rival");
        }
    }

    @Test
    void sigtermLetsRunsFinishAndThenGivesUpTheLease() throws IOException, InterruptedException {
        ObjectRef widget = resources.widget("slow", "spec: {gate: " + folder.resolve("gate") + "}");
        try (OperatorProcess leader = candidate()) {
            leader.awaitLog("begun");

            leader.process().destroy();

            leader.awaitLog("stopping");
            assertThat(resources.get(lease).at("spec", "holderIdentity").string())
                    .isNotEmpty();
            Files.createFile(folder.resolve("gate"));
            assertThat(leader.awaitExit()).isZero();
            assertThat(Resources.condition(resources.get(widget), "Successful")
                            .at("status")
                            .string())
                    .isEqualTo("True");
            assertThat(resources.get(lease).at("spec", "holderIdentity").string())
                    .isEmpty();
        }
    }

    @Test
    void aRunThatOutlastsTheGracefulTimeoutIsEnded() throws IOException, InterruptedException {
        resources.widget("slow", "spec: {gate: " + folder.resolve("never") + "}");
        try (OperatorProcess operator =
                new OperatorProcess(terminal, folder, watches, "--graceful-shutdown-timeout=1s")) {
            operator.awaitLog("begun");
            var runs = operator.process().descendants().toList();

            operator.process().destroy();

            assertThat(operator.awaitExit()).isZero();
            assertThat(operator.log()).contains("outlasted --graceful-shutdown-timeout");
            assertThat(runs).isNotEmpty();
            Eventually.holds("the runs' end", () -> runs.stream()
                    .noneMatch(run -> run.info().command().isPresent()));
        }
    }

    @Test
    void secureMetricsGoOnlyToCallersWithTheRight() throws IOException {
        Path stranger = TestCluster.shared().kubeconfigWith(resources.namespace(), Rights.to("get", "pods"));
        try (OperatorProcess operator = new OperatorProcess(
                terminal, folder, watches, "--metrics-secure", "--metrics-require-rbac", "--zap-devel")) {
            String url = "https://127.0.0.1:" + operator.awaitLog("metrics are on port (\\d+)") + "/metrics";

            assertThat(Http.get(url, "").code()).isEqualTo(401);
            assertThat(Http.get(url, "unknown").code()).isEqualTo(401);
            assertThat(Http.get(url, Config.fromKubeconfig(stranger.toFile()).getAutoOAuthToken())
                            .code())
                    .isEqualTo(403);
            assertThat(Http.get(url, TestCluster.shared().token()).body()).contains("workqueue_depth");
        }
    }

    @Test
    void anOperatorThatCannotWorkSaysWhyAndEnds() throws IOException {
        Terminal denied = terminal.withVariable(
                "KUBECONFIG", TestCluster.shared().kubeconfigWith(resources.namespace(), Rights.to("get", "pods")));

        assertThat(failure(terminal, "--leader-elect")).contains("set OPERATOR_NAME or --leader-election-id");
        assertThat(failure(terminal.withVariable("KUBECONFIG", folder.resolve("absent"))))
                .contains("absent is not a file");
        assertThat(failure(denied)).contains("cannot watch Widget.tests.berth.jenkins.io", "forbidden");
        assertThat(failure(denied, "--leader-election-id=w", "--leader-elect"))
                .contains("Error: cannot use the Lease", "w-lock", "forbidden");
        assertThat(failure(denied, "--leader-election-id=w"))
                .as("an election that nobody asked for does not stop it")
                .contains("running without leader election", "Error: cannot watch Widget");
        Terminal readOnly = terminal.withVariable(
                "KUBECONFIG",
                TestCluster.shared()
                        .kubeconfigWith(resources.namespace(), Rights.to("get,create", "leases.coordination.k8s.io")));
        assertThat(failure(readOnly, "--leader-election-id=w", "--leader-election-namespace=" + resources.namespace()))
                .contains("running without leader election", "cannot patch");

        Files.writeString(watches, "- {version: v1, kind: Secret, playbook: play.yml}");
        assertThat(failure(terminal)).contains("v1 Secret has no status subresource");
        Files.writeString(watches, "- {group: absent.example, version: v1, kind: Gadget, playbook: play.yml}");
        assertThat(failure(terminal)).contains("does not serve absent.example/v1 Gadget");
    }

    @Test
    void anOperatorThatMayOnlyListAndWatchRunsAloneFromItsCache() throws IOException {
        Files.writeString(watches, "- {version: v1, kind: Secret, playbook: play.yml, manageStatus: false}");
        resources.create("{apiVersion: v1, kind: Secret, metadata: {name: remote}}");
        Path watcher = TestCluster.shared().kubeconfigWith(resources.namespace(), Rights.to("list,watch", "secrets"));

        try (OperatorProcess operator = new OperatorProcess(
                terminal.withVariable("KUBECONFIG", watcher), folder, watches, "--leader-election-id=w")) {
            operator.awaitLog("remote: reconciled");
            assertThat(operator.log()).contains("Warning: running without leader election");
        }
    }

    private String failure(Terminal where, Object... flags) {
        return where.run(OperatorProcess.arguments(watches, flags)).failed();
    }

    private OperatorProcess candidate() throws IOException {
        return new OperatorProcess(
                terminal.withVariable("OPERATOR_NAME", "widgets"),
                folder,
                watches,
                "--leader-election-namespace=" + resources.namespace(),
                "--graceful-shutdown-timeout=2m",
                "--leader-elect-lease-duration=8s",
                "--leader-elect-renew-deadline=6s");
    }
}
