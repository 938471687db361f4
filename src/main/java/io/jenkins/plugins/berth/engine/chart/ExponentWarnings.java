package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.template.ExponentListener;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Warns, once for each value, of a number that a template printed as {@code 1e+06}. */
final class ExponentWarnings implements ExponentListener {
    private final Map<String, Object> values;
    private final Events events;
    private final Set<String> warned = new HashSet<>();

    /** @param values a copy that no template changes, but that holds the very numbers that templates see */
    ExponentWarnings(Map<String, Object> values, Events events) {
        this.values = values;
        this.events = events;
    }

    @Override
    public void printed(Double number, String text, String location) {
        String path = pathOf(number, values);
        if (warned.add(path == null ? location : path)) {
            events.warning(
                    path == null
                            ? location + ": a number is printed as " + text
                                    + ", as in Helm; pipe it to int64 to keep its digits"
                            : location + ": the value " + path.substring(1) + " is printed as " + text
                                    + ", as in Helm; quote it in the values, or pipe it to int64, to keep its digits");
        }
    }

    @SuppressWarnings("ReferenceEquality") // Another value may well be equal.
    private static @Nullable String pathOf(Object number, @Nullable Object within) {
        if (within instanceof Map<?, ?> table) {
            for (Map.Entry<?, ?> entry : table.entrySet()) {
                String rest = pathOf(number, entry.getValue());
                if (rest != null) {
                    return "." + entry.getKey() + rest;
                }
            }
        } else if (within instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                String rest = pathOf(number, list.get(i));
                if (rest != null) {
                    return "[" + i + "]" + rest;
                }
            }
        }
        return within == number ? "" : null;
    }
}
