package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartRenderer;
import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import io.jenkins.plugins.berth.engine.chart.Coalescing;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.chart.RenderedChart;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.mask.SecretValues;
import io.jenkins.plugins.berth.engine.release.internal.store.ChartRecord;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionDetails;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Renders a chart into the record of a new revision. It reads nothing itself, and writes nothing. */
public final class RevisionRenderer {
    private final ChartOrder order;
    private final Deployment.Action action;
    private final Mask mask;
    private final Set<String> secretDigests = new HashSet<>();
    private Chart chart;
    private Map<String, Object> config;
    private Map<String, String> labels;
    private int number = 1;
    private Optional<String> firstDeployed = Optional.empty();

    /** A record, and the manifests in it. */
    public record Rendering(StoredRevision revision, List<Manifest> manifests) {}

    public RevisionRenderer(ChartOrder order, Deployment.Action action, Mask mask) {
        this.chart = order.chart();
        this.order = order;
        this.action = action;
        this.mask = mask;
        config = SecretValues.setIn(order.values().given(), order.values().secret());
        labels = order.labels();
        secretDigests.addAll(SecretValues.digests(order.values().secret().values()));
        secretDigests.addAll(SecretValues.digests(
                SecretValues.containing(config, order.values().masked())));
    }

    void numbered(int revision) {
        number = revision;
    }

    /** Takes over what an upgrade keeps of the revision that it builds on, and of the latest. */
    void following(StoredRevision base, Set<String> baseSecrets, StoredRevision latest) {
        // Helm reads stored numbers as floats, like those of a values file.
        Map<String, Object> earlier = asValues(base.config());
        switch (order.values().previous()) {
            case KEEP_IF_NONE_GIVEN ->
                config = order.values().given().isEmpty()
                                && order.values().secret().isEmpty()
                        ? earlier
                        : config;
            case RESET_THEN_REUSE -> config = Coalescing.overEarlier(config, earlier);
            case REUSE -> {
                Map<String, Object> defaults =
                        asValues(Tree.of(base.json(), "chart", "values").map());
                chart = chart.withValues(Coalescing.withDefaults(earlier, defaults));
                config = Coalescing.overEarlier(config, earlier);
            }
            case RESET -> {}
        }
        secretDigests.addAll(baseSecrets);
        firstDeployed = base.info("first_deployed").nonEmptyString();
        labels = latest.userLabels();
        labels.putAll(order.labels());
        labels.values().removeIf("null"::equals);
    }

    List<Manifest> definitions() {
        return chart.crds(config);
    }

    public Rendering render(Capabilities capabilities, ClusterLookup lookup, Clock clock, Events events) {
        List<String> secrets = SecretValues.find(config, secretDigests);
        mask.add(secrets);
        RenderedChart rendered = ChartRenderer.render(
                RenderRequest.of(order.release().name(), chart)
                        .namespace(order.release().namespace())
                        .revision(number)
                        .upgrade(action == Deployment.Action.UPGRADE)
                        .values(config)
                        .origins(order.values().origins())
                        .capabilities(capabilities)
                        .lookup(lookup)
                        .skipSchemaValidation(order.allows(ChartOrder.Permission.SKIP_SCHEMA_VALIDATION))
                        .subchartNotes(order.allows(ChartOrder.Permission.SUBCHART_NOTES))
                        .clock(clock)
                        .build(),
                events);
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", order.release().name());
        json.put("info", info(rendered.notes(), clock.instant()));
        json.put("chart", ChartRecord.of(rendered.chart()));
        ChartRecord.putUnlessEmpty(json, "config", config);
        ChartRecord.putUnlessEmpty(json, "manifest", rendered.manifestText());
        ChartRecord.putUnlessEmpty(
                json, "hooks", rendered.hooks().stream().map(ChartRecord::of).toList());
        json.put("version", (long) number);
        json.put("namespace", order.release().namespace());
        json.put("apply_method", "ssa");
        RevisionDetails details = RevisionDetails.of(action).withSecrets(SecretValues.digests(secrets));
        return new Rendering(StoredRevision.draft(order.release(), labels, json, details), rendered.manifests());
    }

    private Map<String, Object> info(String notes, Instant now) {
        boolean install = action == Deployment.Action.INSTALL;
        Map<String, Object> info = new LinkedHashMap<>();
        info.put("first_deployed", firstDeployed.orElse(Timestamps.write(now)));
        info.put("last_deployed", Timestamps.write(now));
        info.put("description", install ? "Initial install underway" : "Preparing upgrade");
        info.put("status", (install ? RevisionStatus.PENDING_INSTALL : RevisionStatus.PENDING_UPGRADE).toString());
        ChartRecord.putUnlessEmpty(info, "notes", notes);
        return info;
    }

    private static Map<String, Object> asValues(Map<String, Object> stored) {
        return Tree.of(Json.readValue(Json.write(stored), "the stored values")).map();
    }
}
