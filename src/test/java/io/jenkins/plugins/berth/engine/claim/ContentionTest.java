package io.jenkins.plugins.berth.engine.claim;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.TestCluster;
import io.jenkins.plugins.berth.testing.TestSshd;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ContentionTest {
    private static final int PROCESSES = 4;
    private static final int CLAIMS = 1000;

    @TempDir
    Path folder;

    private final List<Process> running = new ArrayList<>();
    private final List<Path> logs = new ArrayList<>();

    @AfterEach
    void stopClaimers() {
        running.forEach(Process::destroyForcibly);
    }

    @Test
    @Timeout(900)
    void sixtyFourClaimersShareEightHostsThroughKillsAndARestartOfTheApiServer() throws Exception {
        Random random = new Random(6);
        try (TestCluster.Own own = TestCluster.startOwn();
                Cluster cluster = Cluster.connect(own.connection())) {
            String namespace = own.newNamespace();
            for (int i = 0; i < PROCESSES; i++) {
                start(own, namespace);
            }
            for (int served = 100; served <= CLAIMS; served += 100) {
                int wanted = served;
                Eventually.holds(wanted + " claims", () -> lines().size() >= wanted);
                if (served == 300 || served == 600) {
                    running.remove(random.nextInt(PROCESSES)).destroyForcibly().waitFor();
                    if (served == 600) {
                        own.restartApiServer();
                    }
                    start(own, namespace);
                }
            }
            for (Process process : running) {
                process.getOutputStream().close();
            }
            for (Process process : running) {
                assertThat(process.waitFor()).isZero();
            }

            assertThat(lines()).filteredOn(line -> !line.startsWith("served ")).isEmpty();
            try (HostClaims claims = HostClaims.inCluster(cluster, namespace)) {
                Claimers.hold(
                                claims,
                                Claimers.request("last", ClaimerProcess.HOSTS).count(8))
                        .close();
            }
            assertThat(cluster.list(ClaimLease.allIn(namespace))).isEmpty();
        }
        logs.forEach(ContentionTest::assertServedInTurn);
    }

    /** The claimers of a process live equally long, so a fair queue serves them about equally often. */
    private static void assertServedInTurn(Path log) {
        Map<String, Long> turns =
                TestSshd.textOf(log).lines().collect(Collectors.groupingBy(line -> line, Collectors.counting()));
        long most = turns.values().stream().max(Comparator.naturalOrder()).orElse(0L);
        long least = turns.size() < ClaimerProcess.CLAIMERS ? 0 : Collections.min(turns.values());
        assertThat(least).as("turns in %s", turns).isGreaterThanOrEqualTo(most / 2 - 1);
    }

    private void start(TestCluster cluster, String namespace) throws IOException {
        Path log = folder.resolve("process" + logs.size() + ".log");
        List<String> command = Outcome.words(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                ClaimerProcess.class.getName(),
                cluster.kubeconfig(),
                namespace,
                folder,
                "process" + logs.size());
        logs.add(log);
        running.add(new ProcessBuilder(command)
                .redirectOutput(log.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start());
    }

    private List<String> lines() {
        return logs.stream().flatMap(log -> TestSshd.textOf(log).lines()).toList();
    }
}
