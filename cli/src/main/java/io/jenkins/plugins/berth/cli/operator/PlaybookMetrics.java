package io.jenkins.plugins.berth.cli.operator;

import io.jenkins.plugins.berth.cli.operator.internal.proxy.Listeners;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.core.metrics.MetricWithFixedMetadata;
import io.prometheus.metrics.core.metrics.Summary;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpServerRequest;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;

/** Takes the metrics that playbooks report with the module {@code operator_sdk.util.osdk_metric}. */
final class PlaybookMetrics implements Handler<HttpServerRequest> {
    private static final int MAX_BODY_BYTES = 16_384;
    private static final int MAX_METRICS = 1000;

    private final Map<String, Object> byName = new HashMap<>();
    private final PrometheusRegistry registry;
    private final Clock clock;

    PlaybookMetrics(PrometheusRegistry registry, Clock clock) {
        this.registry = registry;
        this.clock = clock;
    }

    @Override
    public void handle(HttpServerRequest request) {
        Listeners.body(request, MAX_BODY_BYTES).onSuccess(body -> {
            try {
                apply(Tree.of(Json.readMap(body.toString(), "the metric")));
                request.response().end();
            } catch (BerthException | IllegalArgumentException | IllegalStateException e) {
                request.response().setStatusCode(400).end(String.valueOf(e.getMessage()));
            }
        });
    }

    private void apply(Tree report) {
        if (report.at("counter").exists()) {
            metric(report, Counter.class, Counter.builder()).inc(change(report.at("counter")));
        } else if (report.at("gauge").exists()) {
            Gauge gauge = metric(report, Gauge.class, Gauge.builder());
            number(report.at("gauge", "set")).ifPresent(gauge::set);
            if (report.at("gauge", "set_to_current_time").isTrue()) {
                gauge.set(clock.millis() / 1000.0);
            }
            gauge.inc(change(report.at("gauge")));
        } else if (report.at("histogram").exists()) {
            Histogram histogram =
                    metric(report, Histogram.class, Histogram.builder().classicOnly());
            number(report.at("histogram", "observe")).ifPresent(histogram::observe);
        } else if (report.at("summary").exists()) {
            Summary summary = metric(report, Summary.class, Summary.builder());
            number(report.at("summary", "observe")).ifPresent(summary::observe);
        } else {
            throw new BerthException("say whether the metric is a counter, gauge, histogram or summary");
        }
    }

    private <M extends MetricWithFixedMetadata> M metric(
            Tree report, Class<M> type, MetricWithFixedMetadata.Builder<?, M> builder) {
        String name = report.at("name").string();
        if (!byName.containsKey(name) && byName.size() >= MAX_METRICS) {
            throw new BerthException("playbooks may report at most " + MAX_METRICS + " metrics");
        }
        Object metric = byName.computeIfAbsent(name, absent -> builder.name(name)
                .help(report.at("description").string())
                .register(registry));
        if (!type.isInstance(metric)) {
            throw new BerthException(name + " is already a " + metric.getClass().getSimpleName());
        }
        return type.cast(metric);
    }

    private static double change(Tree operations) {
        return (operations.at("increment").isTrue() ? 1 : 0)
                - (operations.at("decrement").isTrue() ? 1 : 0)
                + number(operations.at("add")).orElse(0)
                - number(operations.at("subtract")).orElse(0);
    }

    private static OptionalDouble number(Tree place) {
        return place.value() instanceof Number number
                ? OptionalDouble.of(number.doubleValue())
                : OptionalDouble.empty();
    }
}
