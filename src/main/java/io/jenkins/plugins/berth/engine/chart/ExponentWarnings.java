package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.template.ExponentListener;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Warns, once for each value, of a number that a template printed as {@code 1e+06}. */
final class ExponentWarnings implements ExponentListener {
    private final Chart chart;
    private final Map<String, Object> given;
    private final Events events;
    private final IdentityHashMap<Object, String> paths = new IdentityHashMap<>();
    private final Set<String> warned = new HashSet<>();

    ExponentWarnings(Chart chart, Map<String, Object> given, Events events) {
        this.chart = chart;
        this.given = given;
        this.events = events;
    }

    @Override
    public void printed(Double number, String text, String location) {
        if (warned.isEmpty()) {
            // Templates may have changed their own tables by now. New ones hold the very same numbers.
            index(new Coalescing(Coalescing.Nulls.REMOVE, Events.NONE).valuesOf(chart, given), "");
        }
        String path = paths.get(number);
        if (warned.add(path == null ? location : path)) {
            events.warning(
                    location + ": " + (path == null ? "a number" : "the value " + path) + " is printed as " + text
                            + ", as in Helm; " + (path == null ? "" : "quote it in the values or ")
                            + "pipe it to int64 to keep its digits");
        }
    }

    /** A global is in each subchart's values too, so the shortest path names it. */
    private void index(@Nullable Object value, String path) {
        if (value instanceof Map<?, ?> table) {
            table.forEach((key, inner) -> index(inner, path + (path.isEmpty() ? "" : ".") + key));
        } else if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                index(list.get(i), path + "[" + i + "]");
            }
        } else if (value instanceof Double) {
            paths.merge(value, path, (known, other) -> other.length() < known.length() ? other : known);
        }
    }
}
