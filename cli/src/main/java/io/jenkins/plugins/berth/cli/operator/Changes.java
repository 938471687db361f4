package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Which changes to an object call for a run. Status never does, or each run would cause the next. */
final class Changes {
    private Changes() {}

    static boolean ofResource(Watch watch, GenericKubernetesResource before, GenericKubernetesResource after) {
        ObjectMeta was = before.getMetadata();
        ObjectMeta is = after.getMetadata();
        // Secrets, ConfigMaps and the like count no generations.
        if (is.getGeneration() == null) {
            return ofDependent(before, after);
        }
        return !is.getGeneration().equals(was.getGeneration())
                || !is.getUid().equals(was.getUid())
                || (watch.has(Watch.Feature.WATCH_ANNOTATIONS)
                        && !is.getAnnotations().equals(was.getAnnotations()));
    }

    static boolean ofDependent(GenericKubernetesResource before, GenericKubernetesResource after) {
        return !Objects.equals(intent(before), intent(after));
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
