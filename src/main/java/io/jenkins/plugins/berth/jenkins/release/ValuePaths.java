package io.jenkins.plugins.berth.jenkins.release;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between {@code ['database.password': x]} and {@code [database: [password: x]]}. */
final class ValuePaths {
    private ValuePaths() {}

    static Map<String, @Nullable Object> flattened(Map<?, ?> nested) {
        Map<String, @Nullable Object> paths = new LinkedHashMap<>();
        nested.forEach((key, value) -> {
            if (value instanceof Map<?, ?> inner) {
                flattened(inner).forEach((path, leaf) -> paths.put(key + "." + path, leaf));
            } else {
                paths.put(key.toString(), value);
            }
        });
        return paths;
    }

    /** A path with an escape stays whole. */
    static Map<String, Object> nested(Map<?, ?> paths) {
        Map<String, Object> nested = new LinkedHashMap<>();
        paths.forEach((key, value) -> {
            String path = key.toString();
            String[] parts = path.split("\\.", path.contains("\\") ? 1 : 2);
            Object branch = parts.length == 1 ? value : nested(Map.of(parts[1], value));
            Tree.mergeInto(nested, Map.of(parts[0], branch));
        });
        return nested;
    }
}
