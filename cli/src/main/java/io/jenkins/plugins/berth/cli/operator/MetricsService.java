package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Causes;
import io.jenkins.plugins.berth.engine.Events;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Service {@code NAME-metrics}, which selects the operator's pods and goes when their Deployment does. */
final class MetricsService {
    private static final List<String> LABELS_OF_ONE_POD_OR_ROLLOUT = List.of(
            "pod-template-hash",
            "controller-revision-hash",
            "statefulset.kubernetes.io/pod-name",
            "apps.kubernetes.io/pod-index");

    private final KubernetesClient client;
    private final String namespace;

    MetricsService(KubernetesClient client, String namespace) {
        this.client = client;
        this.namespace = namespace;
    }

    /** Metrics are not worth refusing to run, so a failure is a warning. */
    void publish(String operatorName, String podName, int port, Events events) {
        String name = operatorName + "-metrics";
        try {
            Pod pod = podName.isEmpty()
                    ? null
                    : client.pods().inNamespace(namespace).withName(podName).get();
            if (pod == null) {
                events.progress("not in a pod of namespace " + namespace + ", so there is no Service " + name);
                return;
            }
            client.resource(service(name, pod, port))
                    .fieldManager("berth")
                    .forceConflicts()
                    .serverSideApply();
            events.progress("metrics are behind the Service " + namespace + "/" + name);
        } catch (KubernetesClientException e) {
            events.warning("cannot make the Service " + name + ": " + Causes.describe(e));
        }
    }

    private Service service(String name, Pod pod, int port) {
        Map<String, String> labels = new HashMap<>(pod.getMetadata().getLabels());
        labels.keySet().removeAll(LABELS_OF_ONE_POD_OR_ROLLOUT);
        return new ServiceBuilder()
                .withNewMetadata()
                .withName(name)
                .withNamespace(namespace)
                .withLabels(labels)
                .withOwnerReferences(workloadOf(pod).stream().toList())
                .endMetadata()
                .withNewSpec()
                .withSelector(labels)
                .addNewPort()
                .withName("http-metrics")
                .withPort(port)
                .withTargetPort(new IntOrString(port))
                .endPort()
                .endSpec()
                .build();
    }

    private Optional<OwnerReference> workloadOf(Pod pod) {
        return controllerOf(pod)
                .flatMap(owner -> owner.getKind().equals("ReplicaSet")
                        ? Optional.ofNullable(client.apps()
                                        .replicaSets()
                                        .inNamespace(namespace)
                                        .withName(owner.getName())
                                        .get())
                                .flatMap(MetricsService::controllerOf)
                        : Optional.of(owner))
                .map(owner -> new OwnerReferenceBuilder(owner)
                        .withController(null)
                        .withBlockOwnerDeletion(null)
                        .build());
    }

    private static Optional<OwnerReference> controllerOf(HasMetadata object) {
        return object.getMetadata().getOwnerReferences().stream()
                .filter(owner -> Boolean.TRUE.equals(owner.getController()))
                .findFirst();
    }
}
