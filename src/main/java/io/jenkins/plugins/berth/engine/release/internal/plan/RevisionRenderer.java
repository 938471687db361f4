package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartRenderer;
import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import io.jenkins.plugins.berth.engine.chart.Coalescing;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.chart.RenderedChart;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.values.ValuePath;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.RevisionContents;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.mask.SecretTracer;
import io.jenkins.plugins.berth.engine.release.internal.mask.SecretValues;
import io.jenkins.plugins.berth.engine.release.internal.store.ChartRecord;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionDetails;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredContents;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Renders a chart into the record of a new revision. It reads nothing itself, and writes nothing. */
public final class RevisionRenderer {
    private final ChartOrder order;
    private final Deployment.Action action;
    private final Mask mask;
    private Chart chart;
    private Map<String, Object> config;
    private Map<String, String> labels;
    private Map<String, Object> earlier = Map.of();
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
    }

    void numbered(int revision) {
        number = revision;
    }

    /** Takes over what an upgrade keeps of the revision that it builds on, and of the latest. */
    void following(StoredRevision base, StoredRevision latest) {
        earlier = ReusedValues.of(base);
        switch (order.values().previous()) {
            case KEEP_IF_NONE_GIVEN ->
                config = order.values().given().isEmpty()
                                && order.values().secret().isEmpty()
                        ? earlier
                        : config;
            case RESET_THEN_REUSE -> config = Coalescing.overEarlier(config, earlier);
            case REUSE -> {
                Map<String, Object> defaults = ReusedValues.asFloats(
                        Tree.of(base.json(), "chart", "values").map());
                chart = chart.withValues(Coalescing.withDefaults(earlier, defaults));
                config = Coalescing.overEarlier(config, earlier);
            }
            case RESET -> {}
        }
        firstDeployed = base.info("first_deployed").nonEmptyString();
        labels = latest.userLabels();
        labels.putAll(order.labels());
        labels.values().removeIf("null"::equals);
    }

    List<Manifest> definitions() {
        return chart.crds(config);
    }

    public Rendering render(Capabilities capabilities, ClusterLookup lookup, Clock clock, Events events) {
        checkSecretPaths();
        SecretTracer.Traced traced = new SecretTracer(
                        mask, order.release(), chart, config, order.values().secretPaths())
                .render(request(capabilities, lookup, clock), lookup, events);
        warnOfSpentNulls(traced.rendered().chart(), events);
        StoredRevision revision =
                record(traced.rendered(), clock).withDetails(details -> details.withSecrets(traced.marks()));
        mask.learn(number, revision.json(), traced.marks(), true);
        RevisionContents contents = RevisionContents.UNKNOWN
                .withChart(order.chart().origin(), ChartPackage.contentDigest(order.chart()))
                .withPromotedFrom(order.promotedFrom())
                .withImages(ContainerImages.of(traced.rendered(), mask));
        return new Rendering(
                revision.withDetails(details -> StoredContents.noted(
                        details, contents, revision.hooks(HookEvents.TEST).size())),
                traced.rendered().manifests());
    }

    /** To find what differs from one render to the next. Nothing of it may be shown. */
    StoredRevision renderAgain(Capabilities capabilities, ClusterLookup lookup, Clock clock) {
        return record(ChartRenderer.render(request(capabilities, lookup, clock).build(), Events.NONE), clock);
    }

    /** A slip in a path would leave the secret in plain sight. */
    private void checkSecretPaths() {
        for (String text : order.values().secretPaths()) {
            ValuePath path = ValuePath.parse(text);
            if (!path.in(config).exists()
                    && !path.in(earlier).exists()
                    && !path.in(chart.values()).exists()) {
                throw new BerthException("the path " + text + " is marked as secret, but no value is set there");
            }
        }
    }

    private void warnOfSpentNulls(Chart rendered, Events events) {
        DeployRequest.PreviousValues previous = order.values().previous();
        if (previous == DeployRequest.PreviousValues.REUSE
                || previous == DeployRequest.PreviousValues.RESET_THEN_REUSE) {
            for (ValuePath path : ReusedValues.spentNulls(order.values().given(), earlier, rendered)) {
                events.warning("null does not remove " + path + " while values are reused, as in Helm;"
                        + " give the null again in the next upgrade");
            }
        }
    }

    private RenderRequest.Builder request(Capabilities capabilities, ClusterLookup lookup, Clock clock) {
        return RenderRequest.of(order.release().name(), chart)
                .namespace(order.release().namespace())
                .revision(number)
                .upgrade(action == Deployment.Action.UPGRADE)
                .values(config)
                .origins(order.values().originsWithSecrets())
                .capabilities(capabilities)
                .lookup(lookup)
                .skipSchemaValidation(order.allows(ChartOrder.Permission.SKIP_SCHEMA_VALIDATION))
                .subchartNotes(order.allows(ChartOrder.Permission.SUBCHART_NOTES))
                .clock(clock);
    }

    private StoredRevision record(RenderedChart rendered, Clock clock) {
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
        RevisionDetails details = RevisionDetails.of(action).withIntegers(ReusedValues.integersIn(config));
        return StoredRevision.draft(order.release(), labels, json, details);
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
}
