package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The objects of one kind in the watched namespaces, kept current by an informer for each namespace. */
final class KindCache implements AutoCloseable {
    private static final String EVERYWHERE = "";

    private final ServedKind kind;
    private final boolean complete;
    private final Map<String, SharedIndexInformer<GenericKubernetesResource>> byNamespace = new LinkedHashMap<>();

    KindCache(KubernetesClient client, ServedKind kind, List<String> namespaces, @Nullable LabelSelector selector) {
        this.kind = kind;
        this.complete = selector == null;
        var resources = client.genericKubernetesResources(kind.context());
        for (String namespace : kind.namespaced() && !namespaces.isEmpty() ? namespaces : List.of(EVERYWHERE)) {
            var scope = namespace.equals(EVERYWHERE) ? resources.inAnyNamespace() : resources.inNamespace(namespace);
            byNamespace.put(
                    namespace, (selector == null ? scope : scope.withLabelSelector(selector)).runnableInformer(0));
        }
    }

    /** Returns once the cache is filled. Passing faults are retried; {@code onDeath} hears of one that is not. */
    void start(Consumer<BerthException> onDeath) {
        for (SharedIndexInformer<GenericKubernetesResource> informer : byNamespace.values()) {
            try {
                informer.start().toCompletableFuture().get();
            } catch (ExecutionException e) {
                close();
                throw failure(e);
            } catch (InterruptedException e) {
                close();
                throw CancelledException.after(e);
            }
            informer.stopped().exceptionally(cause -> {
                onDeath.accept(failure(cause));
                return null;
            });
        }
    }

    void listen(ResourceEventHandler<GenericKubernetesResource> handler) {
        byNamespace.values().forEach(informer -> informer.addEventHandler(handler));
    }

    Optional<GenericKubernetesResource> get(String namespace, String name) {
        return informerFor(namespace)
                .map(informer -> informer.getStore().getByKey(Cache.namespaceKeyFunc(namespace, name)));
    }

    /** The list as the API server would send it, if the cache has all of it. */
    Optional<Map<String, Object>> list(String namespace) {
        return informerFor(namespace).filter(informer -> complete).map(informer -> {
            // Read first: a watch from this version then repeats events, and cannot miss one.
            Map<String, Object> metadata = Map.of("resourceVersion", informer.lastSyncResourceVersion());
            List<GenericKubernetesResource> items = informer.getStore().list().stream()
                    .filter(item -> namespace.isEmpty()
                            || namespace.equals(item.getMetadata().getNamespace()))
                    .sorted(Comparator.comparing(Cache::metaNamespaceKeyFunc))
                    .toList();
            return Map.of(
                    "apiVersion",
                    kind.kind().apiVersion(),
                    "kind",
                    kind.kind().name() + "List",
                    "metadata",
                    metadata,
                    "items",
                    items);
        });
    }

    boolean isWatching() {
        return byNamespace.values().stream().allMatch(informer -> informer.hasSynced() && informer.isWatching());
    }

    @Override
    public void close() {
        byNamespace.values().forEach(SharedIndexInformer::stop);
    }

    private Optional<SharedIndexInformer<GenericKubernetesResource>> informerFor(String namespace) {
        return Optional.ofNullable(byNamespace.getOrDefault(namespace, byNamespace.get(EVERYWHERE)));
    }

    private BerthException failure(Throwable cause) {
        return new BerthException("cannot watch " + kind.kind().qualifiedName() + ": " + Causes.describe(cause), cause);
    }
}
