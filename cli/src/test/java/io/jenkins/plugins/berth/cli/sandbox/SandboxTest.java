package io.jenkins.plugins.berth.cli.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@EnabledOnOs(OS.LINUX)
@Execution(ExecutionMode.CONCURRENT)
class SandboxTest {
    private static final String HANGS = "while sleep 0.1; do :; done";

    private Path bin;
    private Path state;
    private Terminal terminal;

    @BeforeEach
    void chooseFolders(@TempDir Path folder) throws IOException {
        bin = Files.createDirectory(folder.resolve("bin"));
        state = folder.toRealPath().resolve("my sandbox");
        terminal = new Terminal()
                .withVariable("PATH", bin + File.pathSeparator + System.getenv("PATH"))
                .withVariable("HOME", folder)
                .withVariable("KUBECONFIG", bin.resolve("kubeconfig"))
                .withVariable("BERTH_SANDBOX_DIR", state);
    }

    @AfterEach
    void stop() {
        terminal.run("sandbox", "down").succeeded();
    }

    /** One story, since each start takes seconds. */
    @Test
    void aSandboxStartsOnceSurvivesItsApiServerAndLeavesNoProcessHoweverItEnds() throws Exception {
        useRealPrograms();
        var other =
                CompletableFuture.supplyAsync(() -> terminal.run("sandbox", "up"), task -> new Thread(task).start());
        Outcome up = terminal.run("sandbox", "up");

        Path kubeconfig = state.resolve("kubeconfig");
        assertThat(List.of(up.succeeded(), other.get().succeeded())).containsOnly(kubeconfig + "\n");
        assertThat(up.err() + other.get().err()).containsOnlyOnce("no container runs");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(kubeconfig)))
                .isEqualTo("rw-------");
        assertThat(bin.resolve("kubeconfig")).doesNotExist();
        assertThat(Listeners.addressesOf(processes()))
                .hasSizeGreaterThanOrEqualTo(4)
                .isSubsetOf(Listeners.LOOPBACK);

        try (Cluster cluster =
                Cluster.connect(Connection.kubeconfigFile(kubeconfig).build())) {
            cluster.create(pod("before"));
            ProcessHandle apiServer = process(Programs.API_SERVER);
            terminal.run("sandbox", "restart-api").succeeded();
            assertThat(process(Programs.API_SERVER)).isNotEqualTo(apiServer);
            cluster.create(pod("after"));
            Eventually.value(
                    "both pods to run",
                    () -> cluster.list(Query.of("v1", "Pod").where("status.phase=Running")),
                    pods -> pods.size() == 2);
        }

        process(Supervisor.NAME).destroyForcibly();
        awaitNoProcesses();

        Process owner = new ProcessBuilder("cat").start();
        try {
            terminal.run("sandbox", "up", "--end-with", owner.pid()).succeeded();
            assertThat(processes()).isNotEmpty();
        } finally {
            owner.destroyForcibly();
        }
        awaitNoProcesses();
        assertThat(kubeconfig).doesNotExist();
    }

    @Test
    void aFailedStartQuotesTheProgramAndLeavesNothingRunning() throws Exception {
        useRealPrograms();

        Scripts.write(bin, Programs.API_SERVER, "echo unknown flag; exit 7");

        assertThat(terminal.run("sandbox", "up").failed())
                .contains("kube-apiserver ended with status 7", "unknown flag");
        awaitNoProcesses();
        assertThat(state.resolve("kubeconfig")).doesNotExist();
    }

    @Test
    void anInterruptedStartLeavesNothingRunning() throws Exception {
        Process up = startHanging();

        up.destroy();

        assertThat(up.waitFor()).isNotZero();
        awaitNoProcesses();
    }

    @Test
    void downEndsWhatAKilledUpLeftAndKeepsOnlyTheLogs() throws Exception {
        startHanging().destroyForcibly().waitFor();
        assertThat(processes()).isNotEmpty();

        terminal.withVariable("BERTH_SANDBOX_DIR", bin)
                .run("sandbox", "down", "--dir", state)
                .succeeded();

        awaitNoProcesses();
        assertThat(state.toFile().list()).containsExactlyInAnyOrder("logs", "sandbox.lock");
    }

    @Test
    void aDirectoryOfOtherFilesIsNeitherUsedNorCleared() throws IOException {
        Path theirs = Files.writeString(Files.createDirectory(state).resolve("kubeconfig"), "mine");

        assertThat(terminal.run("sandbox", "up").failed()).contains("holds files that are not a sandbox's");
        assertThat(terminal.run("sandbox", "restart-api").failed()).contains("no sandbox is running");
        terminal.run("sandbox", "down").succeeded();
        assertThat(theirs).hasContent("mine");
    }

    @Test
    void aProcessThatHasReusedARecordedIdIsLeftAlone() throws Exception {
        Process stranger = new ProcessBuilder("cat").start();
        try {
            Files.createFile(Files.createDirectory(state).resolve("sandbox.lock"));
            Files.writeString(
                    Files.createDirectory(state.resolve("cluster")).resolve("etcd.pid"), Long.toString(stranger.pid()));

            terminal.run("sandbox", "down").succeeded();

            assertThat(stranger.isAlive()).isTrue();
        } finally {
            stranger.destroyForcibly();
        }
    }

    @Test
    void rightsAreEnforced() {
        TestCluster shared = TestCluster.shared();
        String namespace = shared.newNamespace();
        Path limited = shared.kubeconfigWith(namespace, Rights.to("list", "pods"), Rights.to("list", "nodes"));

        try (Cluster cluster =
                Cluster.connect(Connection.kubeconfigFile(limited).build())) {
            assertThat(cluster.list(Query.of("v1", "Pod").in(cluster.defaultNamespace())))
                    .isEmpty();
            assertThat(cluster.list(Query.of("v1", "Node"))).isNotEmpty();
            assertThatThrownBy(() -> cluster.list(Query.of("v1", "Secret").in(namespace)))
                    .hasMessageContaining("denied");
        }
    }

    private void useRealPrograms() throws IOException, InterruptedException {
        for (Path program :
                new ProgramSources(System.getenv(), Events.NONE).find().all()) {
            Scripts.write(bin, program.getFileName().toString(), "exec '" + program + "' \"$@\"");
        }
    }

    private Process startHanging() throws IOException {
        for (String name : Programs.NAMES) {
            Scripts.write(bin, name, HANGS);
        }
        Process up = terminal.spawn("sandbox", "up").start();
        Eventually.holds("etcd to be started", () -> Files.exists(state.resolve("cluster/etcd.pid")));
        return up;
    }

    private static Map<String, Object> pod(String name) {
        Map<String, Object> spec = Map.of("containers", List.of(Map.of("name", "app", "image", "shop")));
        return Map.of("apiVersion", "v1", "kind", "Pod", "metadata", Map.of("name", name), "spec", spec);
    }

    private ProcessHandle process(String name) throws IOException {
        return new SandboxFiles(state).pidFile(name).running().orElseThrow();
    }

    private List<ProcessHandle> processes() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(state.toString()))
                .toList();
    }

    private void awaitNoProcesses() {
        Eventually.value("all processes to end", this::processes, List::isEmpty);
    }
}
