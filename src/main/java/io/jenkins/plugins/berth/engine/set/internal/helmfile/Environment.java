package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state values of one file, in Helmfile's three layers. Its maps are never changed.
 *
 * @param defaults from the top-level key {@code values}
 * @param assigned single values that the user set, which win
 */
record Environment(
        String name,
        String kubeContext,
        Map<String, Object> defaults,
        Map<String, Object> values,
        Map<String, Object> assigned) {

    static Environment empty(String name) {
        return new Environment(name, "", Map.of(), Map.of(), Map.of());
    }

    Environment under(Environment top) {
        return new Environment(
                name,
                top.kubeContext.isEmpty() ? kubeContext : top.kubeContext,
                merge(defaults, top.defaults),
                merge(values, top.values),
                merge(assigned, top.assigned, true));
    }

    /** A copy of what templates see as {@code .Values}. */
    Map<String, Object> merged() {
        return Tree.copy(merge(merge(defaults, values), assigned, true));
    }

    /** @param shown what templates see as {@code .Environment.Values} */
    Struct data(Map<String, Object> shown) {
        return new Struct("environment.Environment")
                .with("Name", name)
                .with("KubeContext", kubeContext)
                .with("Values", Tree.copy(shown))
                .with("Defaults", Tree.copy(defaults))
                .with("CLIOverrides", Tree.copy(assigned));
    }

    /** The data of a template that belongs to no release. */
    Struct templateData(String namespace) {
        Map<String, Object> merged = merged();
        return new Struct("state.EnvironmentTemplateData")
                .with("Environment", data(merge(values, assigned, true)))
                .with("Namespace", namespace)
                .with("Values", merged)
                .with("StateValues", merged);
    }

    /** Null replaces nothing, and a list with a null in it is merged item by item. */
    static Map<String, Object> merge(Map<String, Object> base, Map<String, Object> top) {
        return merge(base, top, false);
    }

    private static Map<String, Object> merge(Map<String, Object> base, Map<String, Object> top, boolean everyList) {
        Map<String, Object> merged = new LinkedHashMap<>(base);
        top.forEach((key, above) -> merged.put(key, over(base.get(key), above, everyList)));
        return merged;
    }

    private static @Nullable Object over(@Nullable Object below, @Nullable Object above, boolean everyList) {
        if (below instanceof Map && above instanceof Map) {
            return merge(Tree.of(below).map(), Tree.of(above).map(), everyList);
        }
        if (below instanceof List<?> lower
                && above instanceof List<?> upper
                && (everyList || upper.stream().anyMatch(Objects::isNull))) {
            List<@Nullable Object> items = new ArrayList<>();
            for (int i = 0; i < Math.max(lower.size(), upper.size()); i++) {
                Object item = i < upper.size() ? upper.get(i) : null;
                items.add(i < lower.size() && !(item instanceof List) ? over(lower.get(i), item, everyList) : item);
            }
            return items;
        }
        return above == null ? below : above;
    }
}
