package io.jenkins.plugins.berth.cli.sandbox.node;

import static io.jenkins.plugins.berth.cli.sandbox.node.Workloads.pod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.LogWatch;
import io.fabric8.kubernetes.client.dsl.PodResource;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LogServerTest {
    private final Workloads cluster = Workloads.inNewNamespace();

    @Test
    void theApiServerFetchesAllOrPartOfALog() {
        Pod pod = cluster.awaitPhase(
                cluster.create(pod("Never", "log=one\ntwo\nthrée").build()), "Succeeded");

        assertThat(logs(pod).getLog()).isEqualTo("one\ntwo\nthrée\n");
        assertThat(logs(pod).tailingLines(2).getLog()).isEqualTo("two\nthrée\n");
        assertThat(logs(pod).limitBytes(5).getLog()).isEqualTo("one\nt");
        assertThat(logs(pod).sinceTime("2999-01-01T00:00:00Z").getLog()).isEmpty();
        assertThat(logs(pod).usingTimestamps().tailingLines(1).getLog()).matches("\\d{4}-\\S+Z thrée\n");
    }

    @Test
    void aFollowedLogStreamsUntilTheContainerEnds() throws IOException {
        Pod pod = cluster.awaitPhase(
                cluster.create(pod("Never", "log=one", "run-time=forever").build()), "Running");

        try (LogWatch watch = logs(pod).watchLog();
                BufferedReader lines = new BufferedReader(new InputStreamReader(watch.getOutput(), UTF_8))) {
            assertThat(lines.readLine()).isEqualTo("one");
            cluster.annotate(pod, "log", "one\ntwo");
            assertThat(lines.readLine()).isEqualTo("two");
            cluster.annotate(pod, "run-time", "");
            assertThat(lines.readLine()).isNull();
        }
    }

    @Test
    void aRunningContainerHasPrintedOnlyItsShareOfTheLog() {
        Pod pod = cluster.awaitPhase(
                cluster.create(pod("Never", "log=now\nlater", "run-time=60m").build()), "Running");

        assertThat(logs(pod).getLog()).isEqualTo("now\n");
    }

    @Test
    void aCrashLoopHasAPreviousLog() {
        Pod pod = cluster.create(pod("Always", "fail=crash-loop", "log=panic").build());
        cluster.awaitWaiting(pod, "CrashLoopBackOff");

        assertThat(logs(pod).terminated().getLog()).isEqualTo("panic\n");
    }

    @Test
    void aContainerThatNeverStartedHasNoLog() {
        Pod pod = cluster.awaitWaiting(
                cluster.create(pod("Always", "fail=image-pull").build()), "ImagePullBackOff");
        String path = "/api/v1/namespaces/" + cluster.namespace() + "/pods/"
                + pod.getMetadata().getName() + "/log";

        assertThatThrownBy(() -> cluster.client().raw(path)).hasMessageContaining("is waiting to start");
    }

    private PodResource logs(Pod pod) {
        return cluster.client()
                .pods()
                .inNamespace(cluster.namespace())
                .withName(pod.getMetadata().getName());
    }
}
