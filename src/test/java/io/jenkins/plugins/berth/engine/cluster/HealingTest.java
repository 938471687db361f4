package io.jenkins.plugins.berth.engine.cluster;

import static io.jenkins.plugins.berth.engine.cluster.Samples.ADMIN;
import static io.jenkins.plugins.berth.engine.cluster.Samples.SANDBOX;
import static io.jenkins.plugins.berth.engine.cluster.Samples.generous;
import static io.jenkins.plugins.berth.engine.cluster.SimulatedWorkloads.apply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A wait lasts for as long as what it waits for can heal, and no longer. */
@Execution(ExecutionMode.CONCURRENT)
class HealingTest {
    private final String namespace = SANDBOX.newNamespace();
    private final SimulatedWorkloads sample = new SimulatedWorkloads(namespace, "shop");
    private final List<String> said = new CopyOnWriteArrayList<>();
    private final Readiness readiness = new Readiness(ADMIN, Events.toLines(said::add));

    @Test
    void aCrashLoopIsShownWithItsLogAndTheWaitGoesOn() {
        ObjectRef pod = apply(sample.pod("Always", Map.of("fail", "crash-loop", "log", "no database")));
        var waiting = awaitInBackground(readiness, pod);

        assertThat(awaitLine("keeps crashing; still waiting")).contains("exit code 1", "no database");
        assertThat(readiness.podFaults(List.of(ADMIN.get(pod).orElseThrow())))
                .containsEntry(pod, "container app keeps crashing");
        apply(sample.pod("Always", Map.of()));

        waiting.join();
        assertThat(said).filteredOn(line -> line.contains("keeps crashing")).hasSize(1);
    }

    @Test
    void aTimeoutGivesTheSameDiagnosis() {
        ObjectRef shop = apply(sample.workload("Deployment", Map.of("fail", "crash-loop", "log", "no database")));
        Eventually.holds("the crash loop", () -> !readiness
                .podFaults(List.of(ADMIN.get(shop).orElseThrow()))
                .isEmpty());

        assertThatThrownBy(() -> readiness.awaitReady(List.of(shop), Deadline.after(Duration.ofSeconds(1))))
                .hasMessageStartingWith("timed out after 1s waiting for " + shop)
                .hasMessageContainingAll("container app keeps crashing", "no database");
    }

    @Test
    void aHookMayFailAndRestartUntilItSucceeds() {
        ObjectRef job = apply(sample.job("OnFailure", 6, Map.of("exit-code", "1", "crashes", "3", "log", "migrating")));
        List<String> log = new CopyOnWriteArrayList<>();

        readiness.awaitCompleted(job, generous(), log::add);

        assertThat(Health.of(ADMIN.get(job).orElseThrow()).isReady()).isTrue();
        assertThat(log).contains("migrating");
    }

    @Test
    void anInvalidImageNameEndsTheWait() {
        Map<String, Object> deployment = sample.workload("Deployment", Map.of());
        Tree.of(deployment, "spec", "template", "spec", "containers")
                .items()
                .get(0)
                .map()
                .put("image", "example/App:1");
        ObjectRef shop = apply(deployment);

        assertThatThrownBy(() -> readiness.awaitReady(List.of(shop), generous()))
                .hasMessageStartingWith(shop + " failed: ")
                .hasMessageContaining("InvalidImageName");
    }

    @Test
    void aMissedProgressDeadlineEndsTheWait() {
        Map<String, Object> deployment = sample.workload("Deployment", Map.of("fail", "never-ready"));
        Tree.of(deployment, "spec").map().put("progressDeadlineSeconds", 1L);
        ObjectRef shop = apply(deployment);

        assertThatThrownBy(() -> readiness.awaitReady(List.of(shop), generous()))
                .hasMessageStartingWith(shop + " failed: ProgressDeadlineExceeded");
    }

    @Test
    void aGracePeriodGoesByTheSecretAndNotByAnOldEvent() {
        Map<String, Object> late = sample.pod("Always", Map.of("fail", "missing-volume", "start-after", "2s"));
        Tree.of(late, "spec")
                .map()
                .put("volumes", List.of(Map.of("name", "keys", "secret", Map.of("secretName", "keys"))));
        ObjectRef pod = apply(late);
        Eventually.holds("the failed mount", () -> !readiness
                .podFaults(List.of(ADMIN.get(pod).orElseThrow()))
                .isEmpty());
        apply(Samples.object("v1", "Secret", namespace, "keys", "{}"));

        readiness.withGracePeriod(Duration.ZERO).awaitReady(List.of(pod), generous());

        assertThat(said).noneMatch(line -> line.contains("missing"));
    }

    @Test
    void aQuotaIsNoFaultWhileTerminatingPodsFillIt() {
        ObjectRef quota = apply(Samples.object("v1", "ResourceQuota", namespace, "one", "spec: {hard: {pods: '1'}}"));
        Eventually.holds("the quota", () -> Tree.of(ADMIN.get(quota).orElseThrow(), "status", "used")
                .exists());
        ObjectRef old = apply(sample.pod("Always", Map.of("stop-time", "forever")));
        ObjectRef shop = apply(new SimulatedWorkloads(namespace, "new").workload("Deployment", Map.of()));
        Readiness impatient = readiness.withGracePeriod(Duration.ZERO);
        assertThatThrownBy(() -> impatient.awaitReady(List.of(shop), generous()))
                .hasMessageContainingAll(" failed: ", "exceeded quota");

        Eventually.holds(
                "the old pod", () -> Health.of(ADMIN.get(old).orElseThrow()).isReady());
        ADMIN.delete(old);

        assertThatThrownBy(() -> impatient.awaitReady(List.of(shop), Deadline.after(Duration.ofSeconds(1))))
                .hasMessageStartingWith("timed out");
    }

    @Test
    void aCustomResourceThatWasReadyMustStillBeSoAtTheEnd() {
        String group = namespace + ".example.com";
        ObjectRef definition = apply(Samples.definition(group));
        readiness.awaitEstablished(List.of(definition), generous());
        ObjectRef widget = apply(Samples.object(group + "/v1", "Widget", namespace, "certificate", "{}"));
        ObjectRef pod = apply(sample.pod("Always", Map.of("fail", "never-ready")));
        var waiting = awaitInBackground(readiness, widget, pod);
        awaitLine("Waiting for " + pod);

        setReady(widget, "False");
        awaitLine("Waiting for " + widget);
        apply(sample.pod("Always", Map.of()));
        Eventually.holds("the widget alone", () -> said.contains("Waiting for " + widget + " (issuing)"));
        setReady(widget, "True");

        waiting.join();
        ADMIN.delete(definition);
    }

    @Test
    void aJobThatIsNotAwaitedStillFailsTheWait() {
        ObjectRef pod = apply(sample.pod("Always", Map.of("fail", "never-ready")));
        ObjectRef failing =
                apply(new SimulatedWorkloads(namespace, "failing").job(Map.of("exit-code", "1", "run-time", "1s")));
        ObjectRef endless = apply(new SimulatedWorkloads(namespace, "endless").job(Map.of("run-time", "forever")));

        readiness.awaitReady(List.of(), List.of(endless), generous());
        assertThatThrownBy(() -> readiness.awaitReady(List.of(pod), List.of(endless, failing), generous()))
                .hasMessageStartingWith(failing + " failed: BackoffLimitExceeded");
    }

    @Test
    void anAppThatCrashesWhileReadyIsNotStable() {
        ObjectRef shop = apply(
                sample.workload("Deployment", Map.of("fail", "crash-loop", "run-time", "2s", "log", "out of memory")));

        assertThatThrownBy(() -> readiness
                        .stableFor(Duration.ofMinutes(1))
                        .awaitReady(List.of(shop), Deadline.after(Duration.ofSeconds(1))))
                .hasMessageStartingWith("timed out after 1s waiting for " + shop);
    }

    @Test
    void anAppThatRecoversIsStableOnceItHasStayedUp() {
        ObjectRef shop =
                apply(sample.workload("Deployment", Map.of("fail", "crash-loop", "crashes", "2", "run-time", "1s")));

        readiness.stableFor(Duration.ofSeconds(5)).awaitReady(List.of(shop), generous());

        Tree pod = new Tree(ADMIN.list(Query.of("v1", "Pod").in(namespace)).get(0));
        assertThat(pod.at("status", "containerStatuses")
                        .items()
                        .get(0)
                        .at("restartCount")
                        .number(0))
                .isEqualTo(2);
    }

    @Test
    void theStateIsReadOnceMoreBeforeATimeout() {
        ObjectRef pod = apply(sample.pod("Always", Map.of("fail", "never-ready")));
        try (FaultyProxy proxy = FaultyProxy.to(SANDBOX);
                Cluster deaf = Cluster.connect(proxy.connection().build())) {
            proxy.mute(100, FaultyProxy.Call::isWatch);
            Events mending = Events.toLines(line -> {
                apply(sample.pod("Always", Map.of()));
                Eventually.holds(
                        "the pod", () -> Health.of(ADMIN.get(pod).orElseThrow()).isReady());
            });

            new Readiness(deaf, mending).awaitReady(List.of(pod), Deadline.after(Duration.ofSeconds(5)));

            assertThat(proxy.calls()).filteredOn(call -> !call.isWatch()).hasSizeGreaterThan(1);
        }
    }

    private static void setReady(ObjectRef widget, String status) {
        Map<String, Object> ready = Map.of("type", "Ready", "status", status, "message", "issuing");
        ADMIN.patch(widget, Patch.merge(Map.of("status", Map.of("conditions", List.of(ready)))));
    }

    private static Samples.Running<Boolean> awaitInBackground(Readiness readiness, ObjectRef... objects) {
        return Samples.start(() -> {
            readiness.awaitReady(List.of(objects), generous());
            return true;
        });
    }

    private String awaitLine(String part) {
        return Eventually.value(
                part,
                () -> said.stream()
                        .filter(line -> line.contains(part))
                        .findFirst()
                        .orElse(null),
                line -> true);
    }
}
