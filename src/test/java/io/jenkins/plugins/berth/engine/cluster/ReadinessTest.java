package io.jenkins.plugins.berth.engine.cluster;

import static io.jenkins.plugins.berth.engine.cluster.Samples.ADMIN;
import static io.jenkins.plugins.berth.engine.cluster.Samples.SANDBOX;
import static io.jenkins.plugins.berth.engine.cluster.Samples.generous;
import static io.jenkins.plugins.berth.engine.cluster.SimulatedWorkloads.apply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.HealthRules;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class ReadinessTest {
    private static final String NAMESPACE = SANDBOX.newNamespace();

    private final String name = TestCluster.uniqueName();
    private final SimulatedWorkloads sample = new SimulatedWorkloads(NAMESPACE, name);
    private final List<String> progress = new CopyOnWriteArrayList<>();
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final Readiness readiness =
            new Readiness(ADMIN, Events.toLines(progress::add)).withGracePeriod(Duration.ZERO);

    @ParameterizedTest
    @ValueSource(strings = {"Deployment", "StatefulSet", "DaemonSet"})
    void aBadImageInAnUpgradeEndsTheWaitWithThePodsEvents(String kind) {
        ObjectRef workload = apply(sample.workload(kind, Map.of()));
        readiness.awaitReady(List.of(workload), generous());

        apply(sample.workload(kind, Map.of("fail", "image-pull")));

        assertThatThrownBy(() ->
                        readiness.withGracePeriod(Duration.ofSeconds(1)).awaitReady(List.of(workload), generous()))
                .isInstanceOf(NotReadyException.class)
                .hasMessageStartingWith(workload + " failed: container app cannot pull the image example/app:1\n")
                .hasMessageContaining("Events:")
                .hasMessageContaining("Warning Failed");
        assertThat(progress).anyMatch(line -> line.startsWith("Waiting for " + workload + " ("));
    }

    @Test
    void aCrashLoopIsShownWithItsLogButDoesNotFailTheChangeThatMendsIt() {
        ObjectRef shop = apply(
                sample.workload("Deployment", Map.of("fail", "crash-loop", "exit-code", "3", "log", "no database")));
        assertThatThrownBy(() -> readiness.awaitReady(List.of(shop), generous()))
                .hasMessageContainingAll(
                        "container app keeps crashing", "exit code 3", "Last log lines of app:", "no database");

        apply(sample.workload("Deployment", Map.of("ready-after", "2s")));
        readiness.awaitReady(List.of(shop), generous());

        assertThat(Health.of(ADMIN.get(shop).orElseThrow()).isReady()).isTrue();
    }

    @Test
    void aMissingSecretIsNamedUnlessItArrivesWithinTheGracePeriod() {
        Map<String, Object> deployment = sample.workload("Deployment", Map.of());
        Tree.of(deployment, "spec", "template", "spec", "containers")
                .items()
                .get(0)
                .map()
                .put("envFrom", List.of(Map.of("secretRef", Map.of("name", name))));
        List<ObjectRef> objects = List.of(apply(deployment));
        assertThatThrownBy(() -> readiness.awaitReady(objects, generous()))
                .hasMessageContaining("secret \"" + name + "\" not found");

        progress.clear();
        var waiting = Samples.start(() -> {
            readiness.withGracePeriod(Duration.ofMinutes(2)).awaitReady(objects, generous());
            return "ready";
        });
        Eventually.holds("the wait", () -> !progress.isEmpty());
        apply(Samples.object("v1", "Secret", NAMESPACE, name, "{}"));

        assertThat(waiting.join()).isEqualTo("ready");
    }

    @Test
    void aMissingVolumeEndsTheWait() {
        Map<String, Object> deployment = sample.workload("Deployment", Map.of("fail", "missing-volume"));
        Tree.of(deployment, "spec", "template", "spec")
                .map()
                .put("volumes", List.of(Map.of("name", "keys", "secret", Map.of("secretName", name))));
        ObjectRef shop = apply(deployment);

        assertThatThrownBy(() -> readiness.awaitReady(List.of(shop), generous()))
                .hasMessageContainingAll("a volume needs Secret " + name + ", which is missing", "FailedMount");
    }

    @Test
    void anUnschedulablePodIsAwaitedUntilTheTimeoutWhichExplainsIt() {
        ObjectRef pod = apply(sample.pod(Map.of("fail", "unschedulable")));
        Eventually.holds(
                "the verdict", () -> HealthRules.condition(ADMIN.get(pod).orElseThrow(), "PodScheduled")
                        .exists());

        assertThatThrownBy(() -> readiness.awaitReady(List.of(pod), Deadline.after(Duration.ofSeconds(1))))
                .hasMessageStartingWith("timed out after 1s waiting for " + pod)
                .hasMessageContaining("is Pending: Unschedulable");
    }

    @Test
    void aJobsLogArrivesWhileItRuns() {
        ObjectRef pod = apply(sample.pod(Map.of("run-time", "forever", "log", "migrating")));
        var waiting = Samples.start(() -> {
            readiness.awaitCompleted(pod, generous(), log::add);
            return log;
        });
        Eventually.holds("the first line", () -> !log.isEmpty());
        assertThat(waiting.result()).isNotDone();

        apply(sample.pod(Map.of("log", "migrating")));

        assertThat(waiting.join()).containsExactly("migrating");
    }

    @Test
    void theLogOfAJobThatHasAlreadyEndedIsStillPassedOn() {
        ObjectRef job = apply(sample.job(Map.of("log", "one\ntwo")));
        readiness.awaitReady(List.of(job), generous());

        readiness.awaitCompleted(job, generous(), log::add);

        assertThat(log).containsExactly("one", "two");
    }

    @Test
    void aFailedJobNeedsNoGracePeriodAndShowsItsExitCodeAndLog() {
        ObjectRef job = apply(sample.job(Map.of("exit-code", "7", "log", "table is locked")));

        assertThatThrownBy(
                        () -> readiness.withGracePeriod(Duration.ofDays(1)).awaitCompleted(job, generous(), log::add))
                .hasMessageStartingWith(job + " failed: BackoffLimitExceeded")
                .hasMessageContainingAll("container app ended with exit code 7", "table is locked");
        assertThat(log).containsExactly("table is locked");
    }

    @Test
    void withoutPermissionForPodsTheWaitStillWorksAndSaysWhatIsLost() {
        Path kubeconfig = SANDBOX.kubeconfigWith(NAMESPACE, Rights.to("get,list,watch", "deployments.apps"));
        List<ObjectRef> objects = List.of(apply(sample.workload("Deployment", Map.of("fail", "never-ready"))));
        try (Cluster limited =
                Cluster.connect(Connection.kubeconfigFile(kubeconfig).build())) {
            var waiting = Samples.start(() -> {
                new Readiness(limited, Events.toLines(progress::add)).awaitReady(objects, generous());
                return "ready";
            });
            Eventually.holds("the warning", () -> progress.stream().anyMatch(line -> line.contains("no permission")));
            apply(sample.workload("Deployment", Map.of()));

            assertThat(waiting.join()).isEqualTo("ready");
        }
    }

    @Test
    void aWaitForDeletionNamesTheFinalizerThatHoldsItUp() {
        List<ObjectRef> objects = IntStream.range(0, 8)
                .mapToObj(i -> apply(Samples.object(
                        "v1",
                        "ConfigMap",
                        NAMESPACE,
                        name + i,
                        i == 5 ? "metadata: {finalizers: [example.com/slow]}" : "{}")))
                .toList();
        objects.forEach(ADMIN::delete);
        var waiting = Samples.start(() -> {
            readiness.awaitDeleted(objects, generous());
            return ADMIN.get(objects.get(5));
        });
        Eventually.holds("the report", () -> !progress.isEmpty());

        ADMIN.patch(objects.get(5), Patch.merge(Map.of("metadata", Map.of("finalizers", List.of()))));

        assertThat(waiting.join()).isEmpty();
        assertThat(progress.get(0))
                .isEqualTo("Waiting for " + objects.get(5) + " (not yet deleted, held by example.com/slow)");
    }
}
