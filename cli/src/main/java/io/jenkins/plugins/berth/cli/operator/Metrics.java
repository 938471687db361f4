package io.jenkins.plugins.berth.cli.operator;

import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.DoubleSupplier;

/** The operator's own metrics. Those that ansible-operator has keep its names and labels. */
final class Metrics {
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Gauge results = Gauge.builder()
            .name("ansible_operator_reconcile_result")
            .help("Reconciles so far, by result.")
            .labelNames("GVK", "result")
            .register(registry);
    private final Histogram durations = Histogram.builder()
            .name("ansible_operator_reconciles")
            .help("Seconds that runs of Ansible took.")
            .labelNames("GVK")
            .classicOnly()
            .classicUpperBounds(1, 2.5, 5, 10, 30, 60, 300, 1800)
            .register(registry);
    private final Counter requests = Counter.builder()
            .name("rest_client_requests_total")
            .help("Requests sent to the API server, watches and the playbooks' included.")
            .labelNames("method")
            .register(registry);

    Metrics() {
        gauge("berth_operator_heap_bytes", "Java heap in use.", () -> (double)
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }

    PrometheusRegistry registry() {
        return registry;
    }

    void gauge(String name, String help, DoubleSupplier value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .callback(gauge -> gauge.call(value.getAsDouble()))
                .register(registry);
    }

    void count(Kind kind, String result) {
        results.labelValues(kind.toString(), result).inc();
    }

    void time(Kind kind, Duration run) {
        durations.labelValues(kind.toString()).observe(run.toMillis() / 1000.0);
    }

    void countRequest(String method) {
        requests.labelValues(method).inc();
    }

    byte[] text() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, registry.scrape());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toByteArray();
    }
}
