package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names where a value stands in an object, in the same way for a manifest and for the live object. List items go by their
 * {@code name}; those without one share a place, since a secret may decide their order.
 */
final class Places {
    /** Ends the place of a map's keys. */
    static final String KEYS = "{}";

    /** Gives what is to stand in for a scalar. */
    interface Rewrite {
        Object of(String place, Object scalar);
    }

    private Places() {}

    static String rootOf(Map<String, Object> object) {
        Tree metadata = Tree.of(object, "metadata");
        return Tree.of(object, "kind").string() + "/"
                + metadata.at("generateName")
                        .nonEmptyString()
                        .orElse(metadata.at("name").text());
    }

    /** A copy of the node with each scalar and each key rewritten. */
    static @Nullable Object rewritten(@Nullable Object node, String place, Rewrite rewrite) {
        if (node instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) ->
                    copy.put(rewrite.of(place + KEYS, key).toString(), rewritten(value, place + "." + key, rewrite)));
            return copy;
        }
        if (node instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>();
            list.forEach(item ->
                    copy.add(rewritten(item, place + "[" + Tree.of(item, "name").text() + "]", rewrite)));
            return copy;
        }
        return node == null ? null : rewrite.of(place, node);
    }

    /** Adds the lines of each scalar and key to those of its place. */
    static void collect(Object node, String root, Map<String, Set<String>> lines) {
        rewritten(node, root, (place, scalar) -> {
            lines.computeIfAbsent(place, unused -> new LinkedHashSet<>()).addAll(linesOf(textOf(scalar)));
            return scalar;
        });
    }

    static List<String> linesOf(String text) {
        return List.of(text.split("\n", -1));
    }

    /** A secret made of digits is a number once it has passed through YAML without quotes. */
    static String textOf(Object scalar) {
        return scalar instanceof String text ? text : Json.write(scalar);
    }
}
