package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.jenkins.plugins.berth.cli.operator.WorkQueue.Next;
import io.jenkins.plugins.berth.cli.operator.internal.ansible.AnsibleRunner;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Caches;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ResourceKey;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ServedKind;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ServedKinds;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.ApiProxy;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.Listeners;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.ProxyRules;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Joins caches, queue, proxy and reconcilers: everything that lies between a change and its run. */
final class Controller implements AutoCloseable {
    record Context(
            KubernetesClient client,
            Settings settings,
            Metrics metrics,
            Clock clock,
            Events events,
            Consumer<BerthException> onDeath) {}

    private static final Duration PROXY_CHECK_PERIOD = Duration.ofSeconds(5);

    private final Context context;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1);
    private final Map<Watch, ServedKind> served = new LinkedHashMap<>();
    private final Map<Kind, Reconciler> reconcilers = new HashMap<>();
    private final AnsibleRunner ansible;
    private final WorkQueue queue;
    private final Caches caches;
    private final ApiProxy proxy;

    Controller(Context context, Listeners listeners, AnsibleRunner ansible) {
        this.context = context;
        this.ansible = ansible;
        Settings settings = context.settings();
        ServedKinds kinds = new ServedKinds(context.client());
        settings.watches().forEach(watch -> served.put(watch, servedKind(kinds, watch)));

        timer.setRemoveOnCancelPolicy(true);
        Map<Kind, Integer> perKind = new HashMap<>();
        settings.watches().forEach(watch -> perKind.put(watch.kind(), settings.maxConcurrentOf(watch.kind())));
        int overall = perKind.values().stream().reduce(settings.maxConcurrent(), Math::max);
        queue = new WorkQueue(
                new WorkQueue.Limits(overall, kind -> perKind.getOrDefault(kind, overall)),
                this::reconcile,
                threads,
                timer);
        caches = new Caches(context.client(), settings.namespaces(), queue::add, context.onDeath(), context.events());
        ProxyRules rules = new ProxyRules(context.client(), kinds, caches, settings.injectOwner());
        proxy = new ApiProxy(listeners, settings.addresses().proxyPort(), rules, threads);

        Reconciler.Tools tools = new Reconciler.Tools(
                context.client(), settings, caches, proxy, ansible, context.metrics(), context.clock());
        served.forEach((watch, kind) -> reconcilers.put(kind.kind(), new Reconciler(watch, kind, tools)));
        context.metrics().gauge("workqueue_depth", "Resources waiting for a run.", queue::depth);
        context.events().progress("the proxy is at " + proxy.url());
    }

    void start() {
        long period = PROXY_CHECK_PERIOD.toMillis();
        Future<?> unused = timer.scheduleWithFixedDelay(this::checkProxy, period, period, TimeUnit.MILLISECONDS);
        String where = context.settings().namespaces().isEmpty()
                ? "all namespaces"
                : String.join(", ", context.settings().namespaces());
        served.forEach((watch, kind) -> {
            caches.watchResources(watch, kind);
            context.events().progress("watching " + kind.kind().qualifiedName() + " in " + where);
        });
    }

    /** Starts no more runs, and gives those in progress time to end. */
    void drain(Duration patience) throws InterruptedException {
        queue.stop();
        if (!queue.awaitIdle(patience)) {
            context.events().warning("ending the runs that outlasted --graceful-shutdown-timeout");
        }
    }

    @Override
    public void close() {
        queue.stop();
        // Interrupted first, so that a run that is killed writes no status.
        threads.shutdownNow();
        ansible.kill();
        timer.shutdownNow();
        caches.close();
    }

    private void checkProxy() {
        try {
            proxy.checkAlive();
        } catch (BerthException e) {
            context.onDeath().accept(e);
        }
    }

    private Next reconcile(ResourceKey key) {
        Reconciler reconciler = reconcilers.get(key.kind());
        if (reconciler == null || caches.resource(key).isEmpty()) {
            ansible.forget(key);
            return new Next.OnChange();
        }
        try {
            return reconciler.reconcile(
                    key, Events.toLines(line -> context.events().progress(key + ": " + line)));
        } catch (InterruptedException stopping) {
            return new Next.OnChange();
        } catch (RuntimeException | Error e) {
            context.onDeath().accept(new BerthException("the controller died on " + key + ": " + e, e));
            return new Next.OnChange();
        }
    }

    private static ServedKind servedKind(ServedKinds kinds, Watch watch) {
        String name = watch.kind().apiVersion() + " " + watch.kind().name();
        ServedKind kind = kinds.of(watch.kind())
                .orElseThrow(() -> new BerthException(
                        "the cluster does not serve " + name + "; install its CustomResourceDefinition first"));
        if (watch.has(Watch.Feature.MANAGE_STATUS) && !kind.hasStatus()) {
            throw new BerthException(
                    name + " has no status subresource; add one to its definition, or set manageStatus: false");
        }
        return kind;
    }
}
