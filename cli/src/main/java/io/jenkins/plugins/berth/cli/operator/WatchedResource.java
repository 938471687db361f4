package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Caches;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ResourceKey;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ServedKind;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A resource during one pass. Writes keep what others wrote meanwhile, and never reach a successor of the same name. */
final class WatchedResource {
    private static final int ATTEMPTS = 10;

    private final KubernetesClient client;
    private final ServedKind kind;
    private final ResourceKey key;
    private GenericKubernetesResource latest;
    private boolean gone;

    private WatchedResource(
            KubernetesClient client, ServedKind kind, ResourceKey key, GenericKubernetesResource latest) {
        this.client = client;
        this.kind = kind;
        this.key = key;
        this.latest = latest;
    }

    /**
     * From the API server, as the cache may not show the last pass's writes yet. An operator written for
     * ansible-operator may have only the rights to list and watch, and then the cache has to do.
     */
    static Optional<WatchedResource> read(KubernetesClient client, ServedKind kind, ResourceKey key, Caches caches) {
        Optional<GenericKubernetesResource> current;
        try {
            current = Optional.ofNullable(address(client, kind, key).get());
        } catch (KubernetesClientException e) {
            if (e.getCode() != 403) {
                throw e;
            }
            current = caches.resource(key);
        }
        return current.map(found -> new WatchedResource(client, kind, key, found));
    }

    ResourceKey key() {
        return key;
    }

    ObjectMeta metadata() {
        return latest.getMetadata();
    }

    Map<String, Object> plain() {
        return Tree.of(client.getKubernetesSerialization().convertValue(latest, Map.class))
                .map();
    }

    boolean isBeingDeleted() {
        return metadata().getDeletionTimestamp() != null;
    }

    boolean isGone() {
        return gone;
    }

    void addFinalizer(String name) {
        if (!metadata().getFinalizers().contains(name)) {
            patch(
                    "",
                    () -> finalizers(Stream.concat(metadata().getFinalizers().stream(), Stream.of(name))
                            .distinct()));
        }
    }

    void removeFinalizer(String name) {
        patch("", () -> finalizers(metadata().getFinalizers().stream().filter(other -> !other.equals(name))));
    }

    void setConditions(Function<Tree, List<Object>> fromStatus) {
        patch(
                "status",
                () -> Map.of(
                        "metadata", Map.of("resourceVersion", metadata().getResourceVersion()),
                        "status",
                                Map.of(
                                        "conditions",
                                        fromStatus.apply(Tree.of(latest.getAdditionalProperties(), "status")))));
    }

    private Map<String, Object> finalizers(Stream<String> names) {
        return Map.of(
                "metadata", Map.of("resourceVersion", metadata().getResourceVersion(), "finalizers", names.toList()));
    }

    private void patch(String subresource, Supplier<Map<String, Object>> change) {
        for (int attempt = 1; !gone; attempt++) {
            Resource<GenericKubernetesResource> known =
                    client.genericKubernetesResources(kind.context()).resource(latest);
            PatchContext merge = PatchContext.of(PatchType.JSON_MERGE);
            try {
                String json = Json.write(change.get());
                latest = subresource.isEmpty()
                        ? known.patch(merge, json)
                        : known.subresource(subresource).patch(merge, json);
                return;
            } catch (KubernetesClientException e) {
                if ((e.getCode() != 409 && e.getCode() != 404) || attempt == ATTEMPTS) {
                    throw e;
                }
                refresh();
            }
        }
    }

    private void refresh() {
        GenericKubernetesResource current = address(client, kind, key).get();
        if (current == null || !current.getMetadata().getUid().equals(metadata().getUid())) {
            gone = true;
        } else {
            latest = current;
        }
    }

    private static Resource<GenericKubernetesResource> address(
            KubernetesClient client, ServedKind kind, ResourceKey key) {
        var resources = client.genericKubernetesResources(kind.context());
        return (kind.namespaced() ? resources.inNamespace(key.namespace()) : resources).withName(key.name());
    }
}
