package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hides what Secrets hold. It goes by what is known to be harmless, since a misspelt or misplaced {@code stringData} is
 * as secret as a correct one.
 */
public final class SecretObjects {
    private static final Set<String> HARMLESS = Set.of("apiVersion", "kind", "type", "immutable");
    private static final Set<String> HARMLESS_METADATA = Set.of(
            "name",
            "generateName",
            "namespace",
            "uid",
            "resourceVersion",
            "generation",
            "creationTimestamp",
            "deletionTimestamp",
            "deletionGracePeriodSeconds");
    private static final Set<String> METADATA_LISTS = Set.of("finalizers", "ownerReferences", "managedFields");
    private static final String KUBECTL_COPY = "kubectl.kubernetes.io/last-applied-configuration";

    private SecretObjects() {}

    /** Whether the node is a Secret, or has one anywhere in it, as a List can. */
    public static boolean areIn(@Nullable Object node) {
        if (node instanceof Map<?, ?> map) {
            return isSecret(map) || map.values().stream().anyMatch(SecretObjects::areIn);
        }
        return node instanceof List<?> list && list.stream().anyMatch(SecretObjects::areIn);
    }

    /** A reference to a Secret has the same kind, but no body. Other API groups have kinds of this name too. */
    private static boolean isSecret(Map<?, ?> map) {
        if (!(map.get("kind") instanceof String kind)) {
            return false;
        }
        boolean named = Stream.of("Secret", "Secrets", "SecretList").anyMatch(kind::equalsIgnoreCase)
                && !Tree.of(map, "apiVersion").string().contains(".");
        return map.containsKey("stringData")
                || (named && Stream.of("metadata", "data", "items").anyMatch(map::containsKey));
    }

    /** The node with a placeholder for each value of each Secret in it. What has no Secret is shared, not copied. */
    static @Nullable Object concealed(@Nullable Object node) {
        if (!areIn(node)) {
            return node;
        }
        if (node instanceof List<?> list) {
            return list.stream().map(SecretObjects::concealed).toList();
        }
        Map<String, Object> map = Tree.of(node).map();
        return mapped(map, isSecret(map) ? SecretObjects::ofSecret : (key, value) -> concealed(value));
    }

    private static @Nullable Object ofSecret(String key, @Nullable Object value) {
        if (key.equals("metadata") && value instanceof Map) {
            return mapped(Tree.of(value).map(), SecretObjects::ofMetadata);
        }
        return HARMLESS.contains(key) ? scalarOnly(value) : hidden(value);
    }

    private static @Nullable Object ofMetadata(String key, @Nullable Object value) {
        if ((key.equals("labels") || key.equals("annotations")) && value instanceof Map) {
            return mapped(
                    Tree.of(value).map(), (name, text) -> name.equals(KUBECTL_COPY) ? hidden(text) : scalarOnly(text));
        }
        if (METADATA_LISTS.contains(key) && value instanceof List) {
            return value;
        }
        return HARMLESS_METADATA.contains(key) ? scalarOnly(value) : hidden(value);
    }

    private static @Nullable Object scalarOnly(@Nullable Object value) {
        return value instanceof Map || value instanceof List ? hidden(value) : value;
    }

    /** Keys stay, so that a diff can say which of them changed. */
    private static @Nullable Object hidden(@Nullable Object value) {
        if (value instanceof Map) {
            return mapped(Tree.of(value).map(), (key, inner) -> hidden(inner));
        }
        return value == null ? null : Placeholders.of(Json.write(value));
    }

    private static Map<String, @Nullable Object> mapped(
            Map<String, Object> map, BiFunction<String, @Nullable Object, @Nullable Object> change) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        map.forEach((key, value) -> copy.put(key, change.apply(key, value)));
        return copy;
    }
}
