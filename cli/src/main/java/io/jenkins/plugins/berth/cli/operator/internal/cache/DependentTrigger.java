package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes a dependent's owners due when it is changed or deleted. Its status does not count. */
record DependentTrigger(ServedKind ownerKind, Consumer<ResourceKey> due)
        implements ResourceEventHandler<GenericKubernetesResource> {
    static boolean intentDiffers(GenericKubernetesResource before, GenericKubernetesResource after) {
        return !intent(before).equals(intent(after));
    }

    /** A new dependent is a run's own work. */
    @Override
    public void onAdd(GenericKubernetesResource dependent) {}

    @Override
    public void onUpdate(GenericKubernetesResource before, GenericKubernetesResource after) {
        if (intentDiffers(before, after)) {
            // The change may be that it lost an owner.
            runOwnersOf(Stream.of(before, after));
        }
    }

    @Override
    public void onDelete(GenericKubernetesResource dependent, boolean finalStateUnknown) {
        runOwnersOf(Stream.of(dependent));
    }

    private void runOwnersOf(Stream<GenericKubernetesResource> states) {
        states.flatMap(state -> Owner.namedBy(state.getMetadata(), ownerKind).stream())
                .distinct()
                .forEach(due);
    }

    private static Map<String, Object> intent(GenericKubernetesResource object) {
        Map<String, Object> intent = new HashMap<>(object.getAdditionalProperties());
        intent.remove("status");
        intent.put(
                "metadata",
                object.getMetadata()
                        .edit()
                        .withResourceVersion(null)
                        .withManagedFields()
                        .build());
        return intent;
    }
}
