package io.jenkins.plugins.berth.cli.sandbox.node;

import static io.jenkins.plugins.berth.cli.sandbox.node.Workloads.app;
import static io.jenkins.plugins.berth.cli.sandbox.node.Workloads.pod;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvFromSourceBuilder;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.DaemonSetBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.jenkins.plugins.berth.testing.Eventually;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Execution(ExecutionMode.CONCURRENT)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PodsTest {
    private final Workloads cluster = Workloads.inNewNamespace();

    @Test
    void aPodGetsReadyWithAddressesAndIsGoneOnceDeleted() {
        Pod pod = cluster.await(cluster.create(pod("Always").build()), Readiness::isPodReady);

        assertThat(pod.getSpec().getNodeName()).isEqualTo("berth-sandbox");
        assertThat(pod.getStatus().getHostIP()).isEqualTo("127.0.0.1");
        assertThat(pod.getStatus().getPodIP()).startsWith("198.18.");

        cluster.client().resource(pod).delete();
        Eventually.holds("the pod to go", () -> cluster.client().resource(pod).get() == null);
    }

    @Test
    void aPodStaysTerminatingForItsStopTime() {
        Pod pod = cluster.awaitPhase(
                cluster.create(pod("Always", "stop-time=forever").build()), "Running");
        cluster.client().resource(pod).delete();
        cluster.await(pod, Pod::isMarkedForDeletion);

        cluster.annotate(pod, "stop-time", "");
        Eventually.holds("the pod to go", () -> cluster.client().resource(pod).get() == null);
    }

    @Test
    void aDaemonSetHasOneReadyPod() {
        Pod pod = pod("Always")
                .editMetadata()
                .addToLabels("app", "agent")
                .endMetadata()
                .build();
        DaemonSet set = cluster.create(new DaemonSetBuilder()
                .withMetadata(pod.getMetadata())
                .withNewSpec()
                .withNewSelector()
                .addToMatchLabels("app", "agent")
                .endSelector()
                .withTemplate(new PodTemplateSpec(pod.getMetadata(), pod.getSpec()))
                .endSpec()
                .build());

        set = cluster.await(set, now -> now.getStatus().getNumberReady() == 1);
        assertThat(set.getStatus().getDesiredNumberScheduled()).isOne();
    }

    @ParameterizedTest
    @CsvSource({"Never, 0, Complete", "OnFailure, 0, Complete", "Never, 3, Failed", "OnFailure, 3, Failed"})
    void aJobEndsAsItsExitCodeSays(String policy, int exitCode, String outcome) {
        Pod pod = pod(policy, "exit-code=" + exitCode).build();
        Job job = cluster.create(new JobBuilder()
                .withMetadata(pod.getMetadata())
                .withNewSpec()
                .withBackoffLimit(0)
                .withTemplate(new PodTemplateSpec(pod.getMetadata(), pod.getSpec()))
                .endSpec()
                .build());

        job = cluster.await(job, now -> now.getStatus().getConditions().size() == 2);
        assertThat(job.getStatus().getConditions()).last().hasFieldOrPropertyWithValue("type", outcome);
    }

    @Test
    void aFailedPodReportsItsExitCode() {
        Pod pod = cluster.awaitPhase(cluster.create(pod("Never", "exit-code=3").build()), "Failed");

        assertThat(app(pod).getState().getTerminated().getExitCode()).isEqualTo(3);
    }

    @Test
    void anImageThatCannotBePulledBacksOff() {
        Pod pod = cluster.awaitWaiting(
                cluster.create(pod("Always", "fail=image-pull").build()), "ImagePullBackOff");

        assertThat(pod.getStatus().getPhase()).isEqualTo("Pending");
        assertThat(cluster.events(pod))
                .contains(
                        "Failed: Failed to pull image \"shop:1\": failed to pull and unpack image \"shop:1\": not found");
    }

    @Test
    void aCrashLoopKeepsRestartingUntilItsAnnotationIsRemoved() {
        Pod pod = cluster.awaitWaiting(
                cluster.create(pod("Always", "fail=crash-loop").build()), "CrashLoopBackOff");
        pod = cluster.await(pod, now -> app(now).getRestartCount() >= 2);

        assertThat(app(pod).getLastState().getTerminated().getExitCode()).isOne();
        assertThat(cluster.events(pod))
                .singleElement()
                .asString()
                .startsWith("BackOff: Back-off restarting failed container app in pod ");

        cluster.annotate(pod, "fail", "");
        cluster.await(pod, Readiness::isPodReady);
    }

    @Test
    void aCrashingInitContainerHoldsBackTheOthers() {
        Pod pod = cluster.create(pod("Always", "fail=crash-loop", "container=migrate")
                .editSpec()
                .addToInitContainers(new ContainerBuilder()
                        .withName("migrate")
                        .withImage("shop:1")
                        .build())
                .endSpec()
                .build());
        pod = cluster.awaitWaiting(pod, "PodInitializing");

        pod = cluster.await(
                pod, now -> now.getStatus().getInitContainerStatuses().get(0).getRestartCount() > 0);
        assertThat(app(pod).getState().getWaiting().getReason()).isEqualTo("PodInitializing");

        cluster.annotate(pod, "fail", "");
        cluster.await(pod, Readiness::isPodReady);
    }

    @Test
    void aPodThatIsNeverReadyRunsAndFailsItsProbe() {
        Pod pod = cluster.awaitPhase(
                cluster.create(pod("Always", "fail=never-ready").build()), "Running");

        assertThat(Readiness.isPodReady(pod)).isFalse();
        assertThat(cluster.events(pod)).singleElement().asString().startsWith("Unhealthy: Readiness probe failed");
    }

    @Test
    void anUnschedulablePodHasNoNode() {
        Pod pod = cluster.create(pod("Always", "fail=unschedulable").build());
        pod = cluster.await(pod, now -> !now.getStatus().getConditions().isEmpty());

        assertThat(pod.getSpec().getNodeName()).isNull();
        assertThat(pod.getStatus().getConditions().get(0).getReason()).isEqualTo("Unschedulable");
    }

    @Test
    void aMissingSecretThenAMissingKeyHoldAPodUntilTheyExist() {
        Pod pod = cluster.create(pod("Always")
                .editSpec()
                .editFirstContainer()
                .addToEnvFrom(new EnvFromSourceBuilder()
                        .withNewConfigMapRef("absent", true)
                        .build())
                .addToEnv(new EnvVarBuilder()
                        .withName("PASSWORD")
                        .withNewValueFrom()
                        .withNewSecretKeyRef("password", "db", false)
                        .endValueFrom()
                        .build())
                .endContainer()
                .endSpec()
                .build());
        Pod held = cluster.awaitWaiting(pod, "CreateContainerConfigError");
        assertThat(app(held).getState().getWaiting().getMessage()).isEqualTo("secret \"db\" not found");

        SecretBuilder secret =
                new SecretBuilder().withNewMetadata().withName("db").endMetadata();
        cluster.create(secret.build());
        cluster.await(pod, now -> app(now).getState().getWaiting().getMessage().contains("find key password"));

        cluster.client()
                .resource(secret.addToStringData("password", "x").build())
                .inNamespace(cluster.namespace())
                .update();
        cluster.await(pod, Readiness::isPodReady);
    }

    @Test
    void aMissingVolumeHoldsOnlyAPodThatAsksForIt() {
        var volume = new VolumeBuilder()
                .withName("conf")
                .withNewConfigMap()
                .withName("settings")
                .endConfigMap()
                .build();
        Pod lenient = cluster.create(
                pod("Always").editSpec().withVolumes(volume).endSpec().build());
        Pod strict = cluster.create(pod("Always", "fail=missing-volume")
                .editSpec()
                .withVolumes(volume)
                .endSpec()
                .build());

        cluster.await(lenient, Readiness::isPodReady);
        assertThat(cluster.events(cluster.awaitWaiting(strict, "ContainerCreating")))
                .containsExactly(
                        "FailedMount: MountVolume.SetUp failed for volume \"conf\" : configmap \"settings\" not found");

        cluster.create(new ConfigMapBuilder()
                .withNewMetadata()
                .withName("settings")
                .endMetadata()
                .build());
        cluster.await(strict, Readiness::isPodReady);
    }

    @ParameterizedTest
    @CsvSource({"fail, oom", "exit-code, 256", "run-time, 5", "container, other"})
    void aBadAnnotationHoldsThePodAndIsNamed(String name, String value) {
        Pod pod = cluster.create(pod("Never", name + "=" + value).build());

        assertThat(app(cluster.awaitWaiting(pod, "CreateContainerConfigError"))
                        .getState()
                        .getWaiting()
                        .getMessage())
                .startsWith("annotation sandbox.berth.jenkins.io/" + name + " must be")
                .endsWith("not \"" + value + "\"");
    }
}
