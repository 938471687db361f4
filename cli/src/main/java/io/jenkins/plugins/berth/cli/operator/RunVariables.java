package io.jenkins.plugins.berth.cli.operator;

import io.jenkins.plugins.berth.cli.operator.Watch.Feature;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The extra variables of one run. A resource may neither bring Jinja nor choose how Ansible runs. */
final class RunVariables {
    private RunVariables() {}

    static Map<String, Object> of(Watch watch, Map<String, Object> resource, Events events) {
        Tree metadata = Tree.of(resource, "metadata");
        Map<String, Object> spec = Tree.of(resource, "spec").map();
        UnaryOperator<String> spelling = watch.has(Feature.SNAKE_CASE) ? SnakeCase::of : UnaryOperator.identity();

        Map<String, Object> variables = new LinkedHashMap<>(inertMap(spec, spelling));
        for (String name : List.copyOf(variables.keySet())) {
            // As extra variables these would choose Ansible's interpreter, shell or connection.
            if (name.startsWith("ansible_")) {
                variables.remove(name);
                events.warning("the spec may not set the variable " + name + "; it is left out");
            }
        }
        Map<String, Object> meta = Map.of(
                "name",
                metadata.at("name").string(),
                "namespace",
                metadata.at("namespace").string());
        variables.put("ansible_operator_meta", inertMap(meta, UnaryOperator.identity()));

        String whole = ("_" + watch.kind().group() + "_" + watch.kind().name().toLowerCase(Locale.ROOT))
                .replaceAll("[.-]", "_");
        Map<String, Object> withSpec = new LinkedHashMap<>(resource);
        withSpec.put("spec", spec);
        variables.put(whole, inertMap(withSpec, UnaryOperator.identity()));
        variables.put(whole + "_spec", inertMap(spec, UnaryOperator.identity()));

        variables.putAll(watch.vars());
        if (watch.finalizer() != null && metadata.at("deletionTimestamp").exists()) {
            variables.putAll(watch.finalizer().vars());
        }
        return variables;
    }

    private static Map<String, Object> inertMap(Map<String, Object> map, UnaryOperator<String> spelling) {
        Map<String, Object> copy = new LinkedHashMap<>();
        map.forEach((key, value) -> {
            String name = spelling.apply(key);
            // Ansible would take such a key for one of its own type markers.
            if (!name.startsWith("__ansible_")) {
                copy.put(name, inert(value, spelling));
            }
        });
        return copy;
    }

    /** Wraps each string in the marker that makes Ansible leave its Jinja unevaluated. */
    private static @Nullable Object inert(@Nullable Object value, UnaryOperator<String> spelling) {
        if (value instanceof String text) {
            return Map.of("__ansible_unsafe", text);
        }
        if (value instanceof List<?> items) {
            return items.stream().map(item -> inert(item, spelling)).toList();
        }
        return value instanceof Map ? inertMap(Tree.of(value).map(), spelling) : value;
    }
}
