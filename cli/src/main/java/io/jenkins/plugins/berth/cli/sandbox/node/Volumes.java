package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.NonDeletingOperation;
import java.time.Duration;

/** Makes a volume, which stores nothing, for each claim, so that waiting for a chart with storage can end. */
record Volumes(KubernetesClient client) implements Simulation<PersistentVolumeClaim> {
    @Override
    public Duration advance(PersistentVolumeClaim claim) {
        if (claim.getSpec().getVolumeName() == null && !claim.isMarkedForDeletion()) {
            client.resource(volumeFor(claim)).createOr(NonDeletingOperation::patch);
        }
        return Annotations.NEVER;
    }

    @Override
    public void forget(PersistentVolumeClaim deleted) {
        client.resource(volumeFor(deleted)).delete();
    }

    private static PersistentVolume volumeFor(PersistentVolumeClaim claim) {
        String name = "pvc-" + claim.getMetadata().getUid();
        return new PersistentVolumeBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .withNewSpec()
                .withCapacity(claim.getSpec().getResources().getRequests())
                .withAccessModes(claim.getSpec().getAccessModes())
                .withVolumeMode(claim.getSpec().getVolumeMode())
                .withStorageClassName(claim.getSpec().getStorageClassName())
                .withNewCsi()
                .withDriver("sandbox.berth.jenkins.io")
                .withVolumeHandle(name)
                .endCsi()
                .withNewClaimRef()
                .withNamespace(claim.getMetadata().getNamespace())
                .withName(claim.getMetadata().getName())
                .withUid(claim.getMetadata().getUid())
                .endClaimRef()
                .endSpec()
                .build();
    }
}
