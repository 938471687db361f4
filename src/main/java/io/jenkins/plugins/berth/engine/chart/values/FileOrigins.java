package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Finds a value's line in a values file. */
record FileOrigins(String name, String text) implements ValueOrigins {
    @Override
    public Optional<String> origin(List<String> path) {
        if (path.isEmpty() || !holds(Yaml.readValues(text, name), path)) {
            return Optional.empty();
        }
        // What an alias brings in has no line of its own, so the nearest key above it stands in.
        for (int length = path.size(); length > 0; length--) {
            OptionalInt line = Yaml.lineOf(text, path.subList(0, length));
            if (line.isPresent()) {
                return Optional.of(name + ":" + line.getAsInt());
            }
        }
        return Optional.of(name);
    }

    private static boolean holds(@Nullable Object value, List<String> path) {
        if (path.isEmpty()) {
            return true;
        }
        String step = path.get(0);
        List<String> rest = path.subList(1, path.size());
        if (value instanceof List<?> list && step.matches("\\d{1,9}")) {
            int index = Integer.parseInt(step);
            return index < list.size() && holds(list.get(index), rest);
        }
        return value instanceof Map<?, ?> map && map.containsKey(step) && holds(map.get(step), rest);
    }

    @Override
    public String toString() {
        return name;
    }
}
