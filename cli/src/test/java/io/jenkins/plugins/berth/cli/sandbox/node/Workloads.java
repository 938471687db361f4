package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Creates objects in a namespace of the test cluster and sees what the node makes of them. */
record Workloads(KubernetesClient client, String namespace) {
    static Workloads inNewNamespace() {
        return new Workloads(TestCluster.shared().client(), TestCluster.shared().newNamespace());
    }

    /** Annotations are given as {@code name=value}, without their prefix. */
    static PodBuilder pod(String restartPolicy, String... annotations) {
        PodBuilder pod = new PodBuilder()
                .withNewMetadata()
                .withName(TestCluster.uniqueName())
                .endMetadata()
                .withNewSpec()
                .withRestartPolicy(restartPolicy)
                .addNewContainer()
                .withName("app")
                .withImage("shop:1")
                .endContainer()
                .endSpec();
        for (String annotation : annotations) {
            String[] parts = annotation.split("=", 2);
            pod.editMetadata()
                    .addToAnnotations(TestCluster.SIMULATE + parts[0], parts[1])
                    .endMetadata();
        }
        return pod;
    }

    static ContainerStatus app(Pod pod) {
        return pod.getStatus().getContainerStatuses().get(0);
    }

    <T extends HasMetadata> T create(T object) {
        return client.resource(object).inNamespace(namespace).create();
    }

    void annotate(HasMetadata object, String name, String value) {
        Object patch = Map.of("metadata", Map.of("annotations", Map.of(TestCluster.SIMULATE + name, value)));
        client.resource(object)
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        client.getKubernetesSerialization().asJson(patch));
    }

    <T extends HasMetadata> T await(T object, Predicate<T> condition) {
        return Eventually.value(object.getKind(), () -> client.resource(object).get(), condition);
    }

    Pod awaitPhase(Pod pod, String phase) {
        return await(pod, now -> now.getStatus().getPhase().equals(phase));
    }

    Pod awaitWaiting(Pod pod, String reason) {
        return await(pod, now -> now.getStatus().getContainerStatuses().stream()
                .map(status -> status.getState().getWaiting())
                .anyMatch(waiting -> waiting != null && waiting.getReason().equals(reason)));
    }

    List<String> events(HasMetadata object) {
        return client
                .v1()
                .events()
                .inNamespace(namespace)
                .withField("involvedObject.uid", object.getMetadata().getUid())
                .list()
                .getItems()
                .stream()
                .map(Workloads::describe)
                .toList();
    }

    private static String describe(Event event) {
        return event.getReason() + ": " + event.getMessage();
    }
}
