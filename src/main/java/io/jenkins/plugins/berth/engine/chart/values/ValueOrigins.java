package io.jenkins.plugins.berth.engine.chart.values;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Knows where values were set, for error messages. */
public interface ValueOrigins {
    ValueOrigins NONE = new LoadedValues(Map.of(), List.of(), List.of(), List.of());

    /** The place that last set a path of keys and list indexes, such as {@code prod.yaml:14} or {@code --set}. */
    Optional<String> origin(List<String> path);

    /** The origins within one readable values file, such as a chart's defaults. */
    static ValueOrigins ofFile(String name, String text) {
        return new FileOrigins(name, text);
    }
}
