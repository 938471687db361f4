package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.jenkins.plugins.berth.cli.BerthVersion;
import io.jenkins.plugins.berth.cli.operator.Settings.MetricsAccess;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.vertx.core.http.HttpServer;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The operator's life: start, wait for the Lease, reconcile, and stop on a signal or when a part dies. */
final class Operator {
    private final Settings settings;
    private final Clock clock;
    private final Events events;
    private final Metrics metrics = new Metrics();
    private final CompletableFuture<Void> death = new CompletableFuture<>();

    Operator(Settings settings, Clock clock, Events events) {
        this.settings = settings;
        this.clock = clock;
        this.events = events;
    }

    /** Returns after an interrupt, and throws if the operator cannot go on. */
    void run() {
        try (AnsibleRunner ansible = new AnsibleRunner(settings);
                KubernetesClient client = OperatorClient.open(settings.environment(), metrics);
                Listeners listeners = new Listeners(clock.instant())) {
            events.progress("Berth " + BerthVersion.current() + ", Java " + Runtime.version() + ", ansible-runner "
                    + ansible.version() + ", Kubernetes " + clusterVersion(client));
            events.progress("runs and their artifacts are in " + ansible.workFolder());
            Controller.Context context =
                    new Controller.Context(client, settings, metrics, clock, events, death::completeExceptionally);
            Controller controller = new Controller(context, listeners, ansible);
            serveObservers(listeners, client);
            // Closed in reverse: no run may outlive the Lease.
            try (Leadership leadership = campaign(client);
                    controller) {
                lead(controller, leadership == null ? CompletableFuture.completedFuture(null) : leadership.elected());
            }
        } catch (KubernetesClientException e) {
            throw new BerthException(Causes.describe(e), e);
        }
        events.progress("stopped");
    }

    private void lead(Controller controller, CompletableFuture<Void> elected) {
        try {
            CompletableFuture.anyOf(elected, death).get();
            controller.start();
            death.get();
        } catch (ExecutionException e) {
            throw new BerthException(Causes.describe(e), e);
        } catch (InterruptedException | CancelledException signal) {
            Thread.interrupted();
            drain(controller);
        }
    }

    private void drain(Controller controller) {
        events.progress("stopping: waiting for the runs in progress");
        // Losing the Lease meanwhile cuts the wait short.
        death.exceptionally(cause -> {
            controller.close();
            return null;
        });
        try {
            controller.drain(settings.gracefulShutdown());
        } catch (InterruptedException again) {
            events.warning("ending the runs in progress");
        }
    }

    private @Nullable Leadership campaign(KubernetesClient client) {
        if (settings.election() == null) {
            return null;
        }
        String identity = (podName().isEmpty() ? "berth" : podName()) + "_" + UUID.randomUUID();
        Leadership.Candidate candidate =
                new Leadership.Candidate(namespace(client), settings.identity().name(), identity);
        return new Leadership(client, candidate, settings.election(), death::completeExceptionally, events);
    }

    private void serveObservers(Listeners listeners, KubernetesClient client) {
        Settings.Listeners addresses = settings.listeners();
        if (addresses.probes() != null) {
            HttpServer probes = listeners.plain("health probes", addresses.probes(), request -> {
                boolean known = List.of("/healthz", "/readyz").contains(request.path());
                request.response().setStatusCode(known ? 200 : 404).end(known ? "ok" : "");
            });
            events.progress("health probes are on port " + probes.actualPort());
        }
        if (addresses.metrics() != null) {
            serveMetrics(listeners, client, addresses.metrics(), addresses.metricsAccess());
        }
        if (addresses.playbookMetrics() != null) {
            try {
                listeners.plain(
                        "osdk_metric tasks",
                        addresses.playbookMetrics(),
                        new PlaybookMetrics(metrics.registry(), clock));
            } catch (BerthException e) {
                // Most operators have no such task, and two of them on one machine share this port's default.
                events.warning(e.getMessage());
            }
        }
    }

    private void serveMetrics(
            Listeners listeners, KubernetesClient client, InetSocketAddress address, MetricsAccess access) {
        MetricsEndpoint endpoint = new MetricsEndpoint(metrics, access == MetricsAccess.TLS_AND_RBAC ? client : null);
        HttpServer server = access == MetricsAccess.PLAIN
                ? listeners.plain("metrics", address, endpoint)
                : listeners.tls("metrics", address, endpoint);
        events.progress("metrics are on port " + server.actualPort());
        if (!settings.identity().name().isEmpty()) {
            new MetricsService(client, namespace(client))
                    .publish(settings.identity().name(), podName(), server.actualPort(), events);
        }
    }

    private String namespace(KubernetesClient client) {
        String given = settings.identity().namespace();
        return given.isEmpty() ? Objects.requireNonNullElse(client.getNamespace(), "default") : given;
    }

    private String podName() {
        Map<String, String> environment = settings.environment();
        return environment.getOrDefault("POD_NAME", environment.getOrDefault("HOSTNAME", ""));
    }

    private static String clusterVersion(KubernetesClient client) {
        try {
            return client.getKubernetesVersion().getGitVersion();
        } catch (KubernetesClientException e) {
            throw new BerthException(
                    "cannot use the cluster at " + client.getMasterUrl() + ": " + Causes.describe(e), e);
        }
    }
}
