package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch.Feature;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Every kind that the operator watches, named in the watches file or met as a dependent, and the runs it causes. */
public final class Caches implements AutoCloseable {
    private record Dependency(Kind owner, Kind dependent) {}

    private final KubernetesClient client;
    private final List<String> namespaces;
    private final Consumer<ResourceKey> due;
    private final Consumer<BerthException> onDeath;
    private final Events events;
    private final Map<Kind, KindCache> resources = new ConcurrentHashMap<>();
    private final Map<Kind, KindCache> unfiltered = new ConcurrentHashMap<>();
    private final Set<Dependency> followed = ConcurrentHashMap.newKeySet();

    public Caches(
            KubernetesClient client,
            List<String> namespaces,
            Consumer<ResourceKey> due,
            Consumer<BerthException> onDeath,
            Events events) {
        this.client = client;
        this.namespaces = namespaces;
        this.due = due;
        this.onDeath = onDeath;
        this.events = events;
    }

    public void watchResources(Watch watch, ServedKind kind) {
        KindCache cache = watch.selector() == null
                ? unfilteredCache(kind)
                : started(new KindCache(client, kind, namespaces, watch.selector()));
        resources.put(kind.kind(), cache);
        cache.listen(new ResourceTrigger(watch, due));
    }

    /** Starts to follow the kind of an object that a run owns, so that a change to it brings another run. */
    public void watchDependent(RunGrant run, ServedKind kind, Map<String, Object> object) {
        Watch watch = run.watch();
        Dependency dependency = new Dependency(watch.kind(), kind.kind());
        String namespace = Tree.of(object, "metadata", "namespace").string();
        boolean inScope = kind.namespaced()
                ? namespaces.isEmpty() || namespaces.contains(namespace)
                : watch.has(Feature.WATCH_CLUSTER_SCOPED);
        if (!inScope
                || !watch.has(Feature.WATCH_DEPENDENTS)
                || watch.blacklist().contains(kind.kind())
                || !followed.add(dependency)) {
            return;
        }
        try {
            KindCache cache = unfilteredCache(kind);
            cache.listen(new DependentTrigger(run.kind(), due));
            events.progress("watching " + kind.kind().qualifiedName() + " for "
                    + watch.kind().name());
            // It may have been deleted while the cache was filling.
            if (cache.get(namespace, Tree.of(object, "metadata", "name").string())
                    .isEmpty()) {
                due.accept(run.owner().key());
            }
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            followed.remove(dependency);
            events.warning(e.getMessage() + "; changes to them are repaired only at the next run");
        }
    }

    /** The resource, if it exists in a watched namespace and within its watch's selector. */
    public Optional<GenericKubernetesResource> resource(ResourceKey key) {
        return Optional.ofNullable(resources.get(key.kind())).flatMap(cache -> cache.get(key.namespace(), key.name()));
    }

    /** An object or a list, if a cache that is in touch with the API server has it. */
    public Optional<?> read(Kind kind, ApiPath path) {
        KindCache cache = unfiltered.getOrDefault(kind, resources.get(kind));
        if (cache == null || !cache.isWatching()) {
            return Optional.empty();
        }
        return path.name().isEmpty() ? cache.list(path.namespace()) : cache.get(path.namespace(), path.name());
    }

    @Override
    public void close() {
        resources.values().forEach(KindCache::close);
        unfiltered.values().forEach(KindCache::close);
    }

    private synchronized KindCache unfilteredCache(ServedKind kind) {
        KindCache cache = unfiltered.get(kind.kind());
        if (cache == null) {
            cache = started(new KindCache(client, kind, namespaces, null));
            unfiltered.put(kind.kind(), cache);
        }
        return cache;
    }

    private KindCache started(KindCache cache) {
        cache.start(onDeath);
        return cache;
    }
}
