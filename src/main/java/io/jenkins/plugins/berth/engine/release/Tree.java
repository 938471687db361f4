package io.jenkins.plugins.berth.engine.release;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and copies plain data. A part that is missing, or not of the type asked for, reads as empty. */
final class Tree {
    private Tree() {}

    static @Nullable Object at(@Nullable Object root, String... path) {
        Object node = root;
        for (String key : path) {
            node = node instanceof Map<?, ?> map ? map.get(key) : null;
        }
        return node;
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> map(@Nullable Object root, String... path) {
        return at(root, path) instanceof Map<?, ?> map ? (Map<String, Object>) map : Map.of();
    }

    static List<?> list(@Nullable Object root, String... path) {
        return at(root, path) instanceof List<?> list ? list : List.of();
    }

    static List<Map<String, Object>> maps(@Nullable Object root, String... path) {
        return list(root, path).stream().map(item -> map(item)).toList();
    }

    static List<String> texts(@Nullable Object root, String... path) {
        return list(root, path).stream().map(item -> text(item)).toList();
    }

    static Map<String, String> textMap(@Nullable Object root, String... path) {
        Map<String, String> texts = new LinkedHashMap<>();
        map(root, path).forEach((key, value) -> texts.put(key, text(value)));
        return texts;
    }

    static String text(@Nullable Object root, String... path) {
        return at(root, path) instanceof String text ? text : "";
    }

    static int number(@Nullable Object root, String... path) {
        return at(root, path) instanceof Number number ? number.intValue() : 0;
    }

    /** A shallow copy in which the value at the path is replaced, leaving the original as it was. */
    static Map<String, Object> with(Map<String, Object> root, Object value, String... path) {
        Map<String, Object> changed = new LinkedHashMap<>(root);
        String[] rest = Arrays.copyOfRange(path, 1, path.length);
        changed.put(path[0], rest.length == 0 ? value : with(map(root, path[0]), value, rest));
        return changed;
    }

    static Map<String, Object> without(Map<String, Object> map, String... keys) {
        Map<String, Object> changed = new LinkedHashMap<>(map);
        Stream.of(keys).forEach(changed::remove);
        return changed;
    }

    /** Every string in the data, keys aside. */
    static Stream<String> strings(@Nullable Object node) {
        if (node instanceof Map<?, ?> map) {
            return map.values().stream().flatMap(Tree::strings);
        }
        if (node instanceof List<?> list) {
            return list.stream().flatMap(Tree::strings);
        }
        return node instanceof String text ? Stream.of(text) : Stream.empty();
    }

    static Map<String, Object> copy(Map<String, ?> map) {
        Map<String, Object> copy = new LinkedHashMap<>();
        map.forEach((key, value) -> copy.put(key, copyValue(value)));
        return copy;
    }

    private static @Nullable Object copyValue(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Tree::copyValue).collect(Collectors.toCollection(ArrayList::new));
        }
        return value instanceof Map<?, ?> ? copy(map(value)) : value;
    }
}
