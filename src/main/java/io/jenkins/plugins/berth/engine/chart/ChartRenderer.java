package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.template.GoValues;
import io.jenkins.plugins.berth.engine.template.Renderer;
import io.jenkins.plugins.berth.engine.template.Template;
import io.jenkins.plugins.berth.engine.template.TemplateSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Renders a chart as Helm 4.2.0 does. It keeps nothing between renders, and any number may run at once. */
public final class ChartRenderer {
    private static final String NOTES = "NOTES.txt";

    private ChartRenderer() {}

    /** A fault in the chart, the values or the output is a {@link BerthException} that names the file and the line. */
    public static RenderedChart render(RenderRequest request, Events events) {
        checkInstallable(request.chart, request.capabilities, events);
        Chart selected = SubchartSelection.apply(request.chart, request.values, events);
        Chart chart = new ValueImports(events).applyTo(selected);
        Map<String, Object> values = checkedValues(selected, chart, request, events);
        SortedMap<String, String> manifests = new TreeMap<>();
        StringBuilder notes = new StringBuilder();
        for (Map.Entry<String, String> output : runTemplates(
                        chart,
                        values,
                        request,
                        new ChartFunctions(request.lookup, ChartRenderer::refuse)::addTo,
                        events)
                .entrySet()) {
            String path = output.getKey();
            if (!path.endsWith(NOTES)) {
                manifests.put(path, output.getValue());
            } else if (request.subchartNotes || path.equals(chart.name() + "/templates/" + NOTES)) {
                notes.append(notes.isEmpty() ? "" : "\n").append(output.getValue());
            }
        }
        return new RenderedChart(chart, manifests, notes.toString(), events);
    }

    /**
     * Runs the templates as {@code helm lint} does: also those of a chart that cannot be installed, and with warnings
     * for {@code required} and {@code fail}. Returns the text of each by its path, in which generated keys are unsafe.
     *
     * @param watch is given the final values, and returns those that the templates get
     */
    public static SortedMap<String, String> trial(
            RenderRequest request, UnaryOperator<Map<String, Object>> watch, Events events) {
        Chart selected = SubchartSelection.apply(request.chart, request.values, events);
        Chart chart = new ValueImports(events).applyTo(selected);
        return runTemplates(
                chart,
                watch.apply(checkedValues(selected, chart, request, events)),
                request,
                builder -> new ChartFunctions(
                                request.lookup,
                                message -> events.warning("a deploy with these values would fail: " + message))
                        .addTo(builder)
                        .throwawayKeys(),
                events);
    }

    /** @param selected the chart as it was before it imported its subcharts' values */
    private static Map<String, Object> checkedValues(
            Chart selected, Chart chart, RenderRequest request, Events events) {
        Map<String, Object> values = new Coalescing(Coalescing.Nulls.REMOVE, events).valuesOf(chart, request.values);
        NullWarnings.report(request, selected, values, events);
        if (!request.skipSchemaValidation) {
            SchemaCheck.run(chart, values, request.origins, events);
        }
        return values;
    }

    private static void refuse(String message) {
        throw new BerthException(message);
    }

    /** Refuses a library, missing dependencies and a cluster that the chart rules out. */
    public static void checkInstallable(Chart chart, Capabilities capabilities, Events events) {
        if (chart.metadata().isLibrary()) {
            throw new BerthException(chart.name() + " is a library chart, which only other charts can use");
        }
        List<String> missing = new ArrayList<>();
        for (Dependency dependency : chart.missingDependencies()) {
            missing.add(dependency.name());
        }
        if (!missing.isEmpty()) {
            throw new BerthException("dependencies of " + chart.name() + " are found in Chart.yaml, but missing in"
                    + " charts/: " + String.join(", ", missing));
        }
        String range = chart.metadata().text("kubeVersion");
        if (!range.isEmpty() && !SubchartSelection.isInRange(range, capabilities.comparedVersion())) {
            throw new BerthException(chart.name() + "/Chart.yaml requires kubeVersion " + range
                    + ", which rules out Kubernetes " + capabilities.kubeVersion());
        }
        if (chart.metadata().isDeprecated()) {
            events.warning("the chart " + chart.name() + " is deprecated");
        }
    }

    private static SortedMap<String, String> runTemplates(
            Chart chart,
            Map<String, Object> values,
            RenderRequest request,
            UnaryOperator<Renderer.Builder> functions,
            Events events) {
        List<TemplateScopes.Entry> entries = TemplateScopes.of(chart, values, request);
        List<Template> templates = new ArrayList<>();
        for (TemplateScopes.Entry entry : entries) {
            templates.add(
                    Template.parse(entry.path(), GoValues.string(entry.file().sharedData())));
        }
        Renderer.Builder builder = functions
                .apply(Renderer.builder(TemplateSet.of(templates)))
                .onExponent(new ExponentWarnings(chart, request.values, events));
        Renderer renderer = (request.clock == null ? builder : builder.clock(request.clock)).build();

        SortedMap<String, String> outputs = new TreeMap<>();
        for (TemplateScopes.Entry entry : entries) {
            if (!entry.isPartial()) {
                Map<String, Object> template =
                        new HashMap<>(Map.of("Name", entry.path(), "BasePath", entry.basePath()));
                entry.data().put("Template", new ValuesObject(template));
                outputs.put(entry.path(), ChartFunctions.withoutNoValue(renderer.render(entry.path(), entry.data())));
            }
        }
        return outputs;
    }
}
