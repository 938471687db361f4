package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds and fills tables, as Helm calls the maps among values. */
final class Tables {
    private Tables() {}

    /** The value if it is a table, otherwise null. */
    @SuppressWarnings("unchecked") // Plain data has string keys.
    static @Nullable Map<String, Object> asTable(@Nullable Object value) {
        return value instanceof Map ? (Map<String, Object>) value : null;
    }

    /** What a dotted path leads to, or null. */
    static @Nullable Object at(Map<String, Object> root, String path) {
        return Tree.of(root, path.split("\\.", -1)).value();
    }

    /** Leaves out what Helm's records leave out: empty text, lists and maps, and false. */
    static void putUnlessEmpty(Map<String, Object> table, String key, Object value) {
        if (!value.equals("") && !value.equals(false) && !value.equals(List.of()) && !value.equals(Map.of())) {
            table.put(key, value);
        }
    }
}
