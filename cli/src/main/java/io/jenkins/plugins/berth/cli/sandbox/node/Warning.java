package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Instant;

/** A Kubernetes event of type Warning. */
record Warning(String reason, String message) {
    void record(HasMetadata about, KubernetesClient client, Instant now) {
        ObjectMeta metadata = about.getMetadata();
        client.resource(new EventBuilder()
                        .withNewMetadata()
                        .withNamespace(metadata.getNamespace())
                        .withGenerateName(metadata.getName() + "-")
                        .endMetadata()
                        .withNewInvolvedObject()
                        .withApiVersion(about.getApiVersion())
                        .withKind(about.getKind())
                        .withNamespace(metadata.getNamespace())
                        .withName(metadata.getName())
                        .withUid(metadata.getUid())
                        .endInvolvedObject()
                        .withType("Warning")
                        .withReason(reason)
                        .withMessage(message)
                        .withCount(1)
                        .withFirstTimestamp(PodStatuses.timestamp(now))
                        .withLastTimestamp(PodStatuses.timestamp(now))
                        .withNewSource(SimulatedNode.NAME, SimulatedNode.NAME)
                        .build())
                .create();
    }
}
