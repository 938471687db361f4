package io.jenkins.plugins.berth.engine.chart.values;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One way in which values break a schema. The problem never quotes a value.
 *
 * @param path a String for each key and an Integer for each list index
 */
public record Violation(List<Object> path, String problem) {
    public Violation {
        path = List.copyOf(path);
    }

    /**
     * A line such as {@code prod.yaml:14: db.replicas: must be of type integer, not string}.
     *
     * @param prefix the keys under which the user addresses this chart: none, or the names down to a subchart
     */
    public String describe(List<String> prefix, ValueOrigins origins) {
        List<Object> steps = new ArrayList<>(prefix);
        steps.addAll(path);
        List<String> keys = steps.stream().map(Object::toString).toList();
        Optional<String> origin = origins.origin(keys);
        if (origin.isEmpty() && path.indexOf("global") == 0) {
            origin = origins.origin(keys.subList(prefix.size(), keys.size()));
        }
        return origin.map(place -> place + ": ").orElse("")
                + (steps.isEmpty() ? "" : Assignment.spell(steps) + ": ")
                + problem;
    }
}
