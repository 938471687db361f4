package io.jenkins.plugins.berth.engine.format;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A place in plain data: {@code Tree.of(deployment, "spec", "replicas").number(1)}. What is absent or of another type
 * reads as empty, so a chain of steps never throws.
 */
public record Tree(@Nullable Object value) {
    /** The place that the keys lead to from {@code root}. */
    public static Tree of(@Nullable Object root, String... keys) {
        Object current = root;
        for (String key : keys) {
            current = current instanceof Map<?, ?> map ? map.get(key) : null;
        }
        return new Tree(current);
    }

    /** The place that the keys lead to from here. */
    public Tree at(String... keys) {
        return of(value, keys);
    }

    /** Whether there is a value other than null. */
    public boolean exists() {
        return value != null;
    }

    /** The string here, or the empty string. */
    public String string() {
        return string("");
    }

    /** The string here, or the fallback. */
    public String string(String fallback) {
        return value instanceof String text ? text : fallback;
    }

    /** The string here, unless it is absent or empty. */
    public Optional<String> nonEmptyString() {
        return value instanceof String text && !text.isEmpty() ? Optional.of(text) : Optional.empty();
    }

    /** Any scalar as Helm reads it into a string field ({@code appVersion: 1.10} gives "1.1"), or the empty string. */
    public String text() {
        if (value instanceof Double number) {
            return GoFloat.shortestOfFloat32(number.floatValue());
        }
        return value instanceof Number || value instanceof Boolean ? value.toString() : string();
    }

    /** The whole part of the number here, or the fallback. */
    public long number(long fallback) {
        return value instanceof Number number ? number.longValue() : fallback;
    }

    /** Whether the value is the boolean true. */
    public boolean isTrue() {
        return value instanceof Boolean flag && flag;
    }

    /** The map here, not a copy; otherwise an unmodifiable empty map. */
    @SuppressWarnings("unchecked")
    public Map<String, Object> map() {
        return value instanceof Map<?, ?> map ? (Map<String, Object>) map : Collections.emptyMap();
    }

    /** The list here, not a copy; otherwise an unmodifiable empty list. */
    @SuppressWarnings("unchecked")
    public List<Object> list() {
        return value instanceof List<?> list ? (List<Object>) list : Collections.emptyList();
    }

    /** The places of the list's items. */
    public List<Tree> items() {
        List<Tree> items = new ArrayList<>();
        for (Object item : list()) {
            items.add(new Tree(item));
        }
        return items;
    }

    /** The list's items, each as {@link #text()}. */
    public List<String> strings() {
        List<String> strings = new ArrayList<>();
        for (Tree item : items()) {
            strings.add(item.text());
        }
        return strings;
    }

    /** A copy of the map with each value as {@link #text()}, for labels and annotations. */
    public Map<String, String> stringMap() {
        Map<String, String> strings = new LinkedHashMap<>();
        for (Map.Entry<String, Object> entry : map().entrySet()) {
            strings.put(entry.getKey(), new Tree(entry.getValue()).text());
        }
        return strings;
    }

    /** A modifiable copy that shares no map or list with the original. */
    public static Map<String, Object> copy(Map<String, ?> map) {
        return new Tree(copy(map, 0)).map();
    }

    /** As {@link #copy(Map)}, for a value of any type. */
    static @Nullable Object copyValue(@Nullable Object value) {
        return copy(value, 0);
    }

    private static @Nullable Object copy(@Nullable Object value, int depth) {
        if (value == null || value instanceof String || value instanceof Boolean || value instanceof Number) {
            return value;
        }
        Limits.checkDepth(depth);
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>(map.size() * 4 / 3 + 1);
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                copy.put(entry.getKey(), copy(entry.getValue(), depth + 1));
            }
            return copy;
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>(list.size());
            for (Object item : list) {
                copy.add(copy(item, depth + 1));
            }
            return copy;
        }
        return value;
    }

    /** Lays {@code top} over {@code base}, in place: maps merge, anything else replaces. Parts of top are shared. */
    public static void mergeInto(Map<String, Object> base, Map<String, Object> top) {
        for (Map.Entry<String, Object> entry : top.entrySet()) {
            Object below = base.get(entry.getKey());
            if (below instanceof Map && entry.getValue() instanceof Map) {
                mergeInto(new Tree(below).map(), new Tree(entry.getValue()).map());
            } else {
                base.put(entry.getKey(), entry.getValue());
            }
        }
    }
}
