package io.jenkins.plugins.berth.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.jenkins.plugins.berth.testing.Outcome;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Real containers under a real kubelet. Only {@code ./check --real-node} runs this, since it starts the node. */
@Execution(ExecutionMode.CONCURRENT)
@Timeout(value = 45, unit = TimeUnit.MINUTES)
class RealNodeIT {
    private static final String CHART = "cli/src/test/resources/charts/real-node";
    /** On a busy machine, an emulated one takes minutes to start a pod. */
    private static final Duration PATIENCE = Duration.ofMinutes(20);
    /** How long a fault is left unmended after Berth has reported it. */
    private static final Duration LATE = Duration.ofSeconds(30);

    private static final KubernetesClient CLIENT = Workplace.SANDBOX.client();

    private final Workplace here = new Workplace();

    @TempDir
    Path directory;

    @BeforeAll
    static void awaitTheNode() {
        CLIENT.nodes()
                .withName("localhost")
                .waitUntilCondition(
                        node -> node != null && Readiness.isNodeReady(node), PATIENCE.toMinutes(), TimeUnit.MINUTES);
    }

    /** The guest has one slow processor, which the other cases need. */
    @AfterEach
    void stopThePods() {
        CLIENT.namespaces().withName(here.namespace).delete();
    }

    @Test
    void anAppThatExitsUntilItsDatabaseIsUpIsWaitedFor() throws Exception {
        Process install = spawn(deploy(
                "--rollback-on-failure", "--set-literal", "start=test -n \"$UP\" || { echo no database; exit 1; }"));
        awaitOutput(install, "container app keeps crashing; still waiting");
        assertThat(here.berth("status app").succeeded()).contains("container app keeps crashing");
        assertThat(install.waitFor(LATE.toSeconds(), TimeUnit.SECONDS))
                .as(output())
                .isFalse();

        CLIENT.configMaps()
                .inNamespace(here.namespace)
                .resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withName("database")
                        .endMetadata()
                        .addToData("UP", "yes")
                        .build())
                .create();

        assertThat(install.waitFor()).as(output()).isZero();
        assertThat(output()).contains("no database");
    }

    @Test
    void aHookThatFailsThreeTimesSucceedsAndItsLogIsShown() {
        String hook =
                "hook=echo >>/scratch/runs; run=$(busybox wc -l </scratch/runs); echo attempt $run; test $run -gt 3";

        Outcome install = run(deploy("--set", "kind=", "--set-literal", hook));

        install.succeeded();
        assertThat(install.err())
                .containsSubsequence("migrate | attempt 2", "migrate | attempt 3", "migrate | attempt 4");
    }

    @Test
    void aVolumesSecretMayArriveLate() throws Exception {
        Process install = spawn(deploy("--rollback-on-failure", "--set", "secret=keys"));
        awaitOutput(install, "a volume needs Secret keys, which is missing; still waiting");
        assertThat(install.waitFor(LATE.toSeconds(), TimeUnit.SECONDS))
                .as(output())
                .isFalse();

        CLIENT.secrets()
                .inNamespace(here.namespace)
                .resource(new SecretBuilder()
                        .withNewMetadata()
                        .withName("keys")
                        .endMetadata()
                        .build())
                .create();

        assertThat(install.waitFor()).as(output()).isZero();
    }

    @Test
    void aHealthyUpgradeStaysUpAndPassesItsTest() {
        run(deploy("--wait")).succeeded();

        run(deploy(
                        "--stable-for",
                        "10s",
                        "--set-literal",
                        "start=echo second",
                        "--set-literal",
                        "test=echo all is well"))
                .succeeded();

        assertThat(here.history("app")).containsExactly("1 superseded", "2 deployed");
        assertThat(here.berth("test app --logs --timeout " + PATIENCE.toMinutes() + "m")
                        .succeeded())
                .contains("Succeeded", "all is well");
    }

    @Test
    void anImageThatCannotBePulledFailsAfterTheGracePeriodAndAnInvalidOneAtOnce() {
        assertThat(run(deploy("--wait", "--grace-period", "5s", "--set", "image=127.0.0.1:1/absent:1"))
                        .failed())
                .contains("failed: container app cannot pull the image 127.0.0.1:1/absent:1", "connection refused");
        assertThat(run(deploy("--wait", "--set", "image=Invalid")).failed()).contains("failed: ", "InvalidImageName");
    }

    @Test
    void anAppWithoutAProbeThatCrashesIsNotStable() {
        assertThat(run(deploy(
                                "--stable-for",
                                "10m",
                                "--grace-period",
                                "0s",
                                "--set",
                                "probed=false",
                                "--set-literal",
                                "start=sleep 2; echo out of luck; exit 1"))
                        .failed())
                .contains("failed: container app keeps crashing", "out of luck");
    }

    @Test
    void aStatefulSetIsRolledBackFromAPodThatNeverStarts() {
        run(deploy("--wait", "--set", "kind=StatefulSet")).succeeded();

        run(deploy("--rollback-on-failure", "--set", "kind=StatefulSet,image=Invalid"))
                .failed();

        assertThat(here.history("app")).containsExactly("1 superseded", "2 failed", "3 deployed");
        Pod pod = CLIENT.pods().inNamespace(here.namespace).withName("app-0").get();
        assertThat(pod.getSpec().getContainers().get(0).getImage()).isEqualTo("localhost/busybox:1");
        assertThat(Readiness.isPodReady(pod)).isTrue();
    }

    @Test
    void berthInAPodUsesItsServiceAccountAndNamespace() {
        int port = URI.create(Workplace.SANDBOX.server()).getPort();

        Outcome install = run(deploy("--set", "kind=,berth=list --all,apiPort=" + port));

        install.succeeded();
        assertThat(install.err()).containsPattern("berth \\| app\\s+" + here.namespace + "\\s+1\\s.*pending-install");
    }

    private static Object[] deploy(String... flags) {
        return Stream.concat(
                        Stream.of("upgrade", "--install", "app", CHART, "--timeout", PATIENCE.toMinutes() + "m"),
                        Stream.of(flags))
                .toArray();
    }

    private Outcome run(Object[] arguments) {
        return here.terminal.run(arguments);
    }

    /** For a case that acts on what the command says while it runs. */
    private Process spawn(Object[] arguments) throws IOException {
        return here.terminal
                .spawn(arguments)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("output").toFile())
                .start();
    }

    private void awaitOutput(Process command, String part) throws IOException, InterruptedException {
        boolean ended = false;
        while (!ended && !output().contains(part)) {
            ended = command.waitFor(1, TimeUnit.SECONDS);
        }
        assertThat(output()).contains(part);
    }

    private String output() throws IOException {
        return Files.readString(directory.resolve("output"));
    }
}
