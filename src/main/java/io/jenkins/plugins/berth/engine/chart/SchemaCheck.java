package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.values.ValueOrigins;
import io.jenkins.plugins.berth.engine.chart.values.ValuesSchema;
import io.jenkins.plugins.berth.engine.chart.values.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds the values of a chart, and those of each subchart, against that chart's own values.schema.json. */
final class SchemaCheck {
    private final Events events;
    private final List<String> faults = new ArrayList<>();

    private SchemaCheck(Events events) {
        this.events = events;
    }

    static void run(Chart chart, Map<String, Object> values, ValueOrigins origins, Events events) {
        SchemaCheck check = new SchemaCheck(events);
        check.visit(chart, chart.name(), List.of(), values, origins);
        if (!check.faults.isEmpty()) {
            throw new BerthException(String.join("\n", check.faults));
        }
    }

    private void visit(Chart chart, String path, List<String> keys, Map<String, Object> values, ValueOrigins outer) {
        ValueOrigins origins = new WithDefaults(outer, chart, path, keys);
        ChartFile schema = chart.schema().orElse(null);
        if (schema != null) {
            String name = path + "/" + schema.name();
            List<Violation> violations = ValuesSchema.violations(schema.sharedData(), name, values, events);
            if (!violations.isEmpty()) {
                faults.add("the values do not meet " + name + ":");
            }
            for (Violation violation : violations) {
                faults.add("  " + violation.describe(keys, origins));
            }
        }
        for (Chart subchart : chart.subcharts()) {
            Map<String, Object> own = Tables.asTable(values.get(subchart.name()));
            if (own != null) {
                List<String> ownKeys = new ArrayList<>(keys);
                ownKeys.add(subchart.name());
                visit(subchart, path + "/charts/" + subchart.name(), ownKeys, own, origins);
            }
        }
    }

    /** What no outer layer sets comes from this chart's values.yaml. */
    private record WithDefaults(ValueOrigins outer, Chart chart, String chartPath, List<String> keys)
            implements ValueOrigins {
        @Override
        public Optional<String> origin(List<String> path) {
            Optional<String> origin = outer.origin(path);
            if (origin.isPresent()
                    || path.size() <= keys.size()
                    || !path.subList(0, keys.size()).equals(keys)) {
                return origin;
            }
            return chart.valuesFile()
                    .map(file -> ValueOrigins.ofFile(chartPath + "/" + file.name(), file.text()))
                    .flatMap(file -> file.origin(path.subList(keys.size(), path.size())));
        }
    }
}
