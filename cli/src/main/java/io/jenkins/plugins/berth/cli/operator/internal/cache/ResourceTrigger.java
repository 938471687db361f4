package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch;
import java.util.function.Consumer;

/** Makes a watched resource due when it changes. Its status does not count, or each run would cause the next. */
record ResourceTrigger(Watch watch, Consumer<ResourceKey> due)
        implements ResourceEventHandler<GenericKubernetesResource> {
    @Override
    public void onAdd(GenericKubernetesResource resource) {
        run(resource);
    }

    @Override
    public void onUpdate(GenericKubernetesResource before, GenericKubernetesResource after) {
        if (matters(before, after)) {
            run(after);
        }
    }

    @Override
    public void onDelete(GenericKubernetesResource resource, boolean finalStateUnknown) {
        run(resource);
    }

    private void run(GenericKubernetesResource resource) {
        due.accept(ResourceKey.of(watch.kind(), resource));
    }

    private boolean matters(GenericKubernetesResource before, GenericKubernetesResource after) {
        ObjectMeta was = before.getMetadata();
        ObjectMeta is = after.getMetadata();
        // Secrets, ConfigMaps and the like count no generations.
        if (is.getGeneration() == null) {
            return DependentTrigger.intentDiffers(before, after);
        }
        return !is.getGeneration().equals(was.getGeneration())
                || !is.getUid().equals(was.getUid())
                || (watch.has(Watch.Feature.WATCH_ANNOTATIONS)
                        && !is.getAnnotations().equals(was.getAnnotations()));
    }
}
