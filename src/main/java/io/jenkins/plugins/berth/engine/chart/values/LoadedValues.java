package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A user's values, merged, and where each came from. */
public final class LoadedValues implements ValueOrigins {
    private final Map<String, Object> values;
    private final List<ValueOrigins> layers;

    LoadedValues(Map<String, Object> values, List<ValueOrigins> layers) {
        this.values = values;
        this.layers = layers;
    }

    /** A copy of the values. Nulls are kept: they remove a chart's defaults later. */
    public Map<String, Object> values() {
        return Tree.copy(values);
    }

    @Override
    public Optional<String> origin(List<String> path) {
        Optional<String> origin = Optional.empty();
        for (int i = layers.size() - 1; i >= 0 && origin.isEmpty(); i--) {
            origin = layers.get(i).origin(path);
        }
        return origin;
    }
}
