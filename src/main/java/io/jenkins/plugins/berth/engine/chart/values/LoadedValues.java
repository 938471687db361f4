package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A user's values, merged, and where each came from. */
public final class LoadedValues implements ValueOrigins {
    private final Map<String, Object> values;
    private final List<ValueOrigins> layers;
    private final List<String> secretPaths;
    private final List<String> warnings;

    LoadedValues(
            Map<String, Object> values, List<ValueOrigins> layers, List<String> secretPaths, List<String> warnings) {
        this.secretPaths = List.copyOf(secretPaths);
        this.warnings = List.copyOf(warnings);
        this.values = values;
        this.layers = layers;
    }

    /** A copy of the values. Nulls are kept: they remove a chart's defaults later. */
    public Map<String, Object> values() {
        return Tree.copy(values);
    }

    /** The places at and below which values are secret, each as a {@link ValuePath} is written. */
    public List<String> secretPaths() {
        return secretPaths;
    }

    /** These values, with those at the paths of keys and list indexes secret too. */
    public LoadedValues withSecrets(List<List<String>> paths) {
        Set<String> all = new LinkedHashSet<>(secretPaths);
        for (List<String> keys : paths) {
            ValuePath path = ValuePath.along(keys, values);
            if (path.in(values).exists()) {
                all.add(path.toString());
            }
        }
        return new LoadedValues(values, layers, List.copyOf(all), warnings);
    }

    /** These values, as set in other places. */
    public LoadedValues withOrigins(ValueOrigins origins) {
        return new LoadedValues(values, List.of(origins), secretPaths, warnings);
    }

    /** What was read as Helm reads it, but probably not as it was meant. None quotes a value. */
    public List<String> warnings() {
        return warnings;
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
