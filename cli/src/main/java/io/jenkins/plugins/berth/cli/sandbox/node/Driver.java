package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Calls a simulation whenever one of its objects changes or its time has come, and again after an error. */
final class Driver<T extends HasMetadata> implements ResourceEventHandler<T> {
    private static final System.Logger LOG = System.getLogger(Driver.class.getName());
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final int LANES = 4;

    private final SharedIndexInformer<T> informer;
    private final Simulation<T> simulation;
    private final Set<String> queued = ConcurrentHashMap.newKeySet();
    private final Map<String, Future<?>> timers = new ConcurrentHashMap<>();

    /** An object always uses the same single-threaded lane. */
    private final List<ScheduledThreadPoolExecutor> lanes = Stream.generate(() -> new ScheduledThreadPoolExecutor(1))
            .limit(LANES)
            .toList();

    private Driver(SharedIndexInformer<T> informer, Simulation<T> simulation) {
        this.informer = informer;
        this.simulation = simulation;
        lanes.forEach(lane -> lane.setRemoveOnCancelPolicy(true));
    }

    static <T extends HasMetadata> void start(SharedIndexInformer<T> informer, Simulation<T> simulation) {
        informer.exceptionHandler((started, error) -> started)
                .addEventHandler(new Driver<>(informer, simulation))
                .run();
    }

    @Override
    public void onAdd(T object) {
        enqueue(Cache.metaNamespaceKeyFunc(object));
    }

    @Override
    public void onUpdate(T before, T after) {
        if (!before.getMetadata().getUid().equals(after.getMetadata().getUid())) {
            onDelete(before, true);
        }
        onAdd(after);
    }

    @Override
    public void onDelete(T object, boolean finalStateUnknown) {
        String key = Cache.metaNamespaceKeyFunc(object);
        lane(key).execute(() -> simulation.forget(object));
        enqueue(key);
    }

    private ScheduledThreadPoolExecutor lane(String key) {
        return lanes.get(Math.floorMod(key.hashCode(), LANES));
    }

    private void enqueue(String key) {
        if (queued.add(key)) {
            lane(key).execute(() -> run(key));
        }
    }

    private void run(String key) {
        queued.remove(key);
        Future<?> timer = timers.remove(key);
        if (timer != null) {
            timer.cancel(false);
        }
        T object = informer.getStore().getByKey(key);
        Duration wait = object == null ? Annotations.NEVER : advance(key, object);
        if (wait.compareTo(Annotations.NEVER) < 0) {
            timers.put(key, lane(key).schedule(() -> enqueue(key), wait.toMillis() + 1, TimeUnit.MILLISECONDS));
        }
    }

    private Duration advance(String key, T object) {
        try {
            return simulation.advance(object);
        } catch (RuntimeException e) {
            boolean overtaken = e instanceof KubernetesClientException refusal
                    && (refusal.getCode() == 404 || refusal.getCode() == 409);
            LOG.log(overtaken ? Level.DEBUG : Level.WARNING, object.getKind() + " " + key + ": " + e);
            return RETRY;
        }
    }
}
