package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.jenkins.plugins.berth.cli.operator.Settings.MetricsAccess;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.Listeners;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.vertx.core.http.HttpServer;
import java.net.InetSocketAddress;
import java.util.List;

/** Serves the health probes and the metrics, on a standby as on the leader. */
final class Monitoring {
    private final Controller.Context context;
    private final Listeners listeners;
    private final Events events;

    Monitoring(Controller.Context context, Listeners listeners) {
        this.context = context;
        this.listeners = listeners;
        this.events = context.events();
    }

    void serve() {
        Settings.Addresses addresses = context.settings().addresses();
        if (addresses.probes() != null) {
            serveProbes(addresses.probes());
        }
        if (addresses.metrics() != null) {
            serveMetrics(addresses.metrics(), addresses.metricsAccess());
        }
        if (addresses.playbookMetrics() != null) {
            takePlaybookMetrics(addresses.playbookMetrics());
        }
    }

    private void serveProbes(InetSocketAddress address) {
        HttpServer probes = listeners.plain("health probes", address, request -> {
            boolean known = List.of("/healthz", "/readyz").contains(request.path());
            request.response().setStatusCode(known ? 200 : 404).end(known ? "ok" : "");
        });
        events.progress("health probes are on port " + probes.actualPort());
    }

    private void serveMetrics(InetSocketAddress address, MetricsAccess access) {
        KubernetesClient client = context.client();
        MetricsEndpoint endpoint =
                new MetricsEndpoint(context.metrics(), access == MetricsAccess.TLS_AND_RBAC ? client : null);
        HttpServer server = access == MetricsAccess.PLAIN
                ? listeners.plain("metrics", address, endpoint)
                : listeners.tls("metrics", address, endpoint);
        events.progress("metrics are on port " + server.actualPort());
        Settings.Identity identity = context.settings().identity();
        if (!identity.name().isEmpty()) {
            new MetricsService(client, identity.namespaceWith(client))
                    .publish(identity.name(), identity.pod(), server.actualPort(), events);
        }
    }

    private void takePlaybookMetrics(InetSocketAddress address) {
        try {
            listeners.plain(
                    "osdk_metric tasks",
                    address,
                    new PlaybookMetrics(context.metrics().registry(), context.clock()));
        } catch (BerthException e) {
            // Most operators have no such task, and two of them on one machine share this port's default.
            events.warning(e.getMessage());
        }
    }
}
