package io.jenkins.plugins.berth.cli.operator.internal.ansible;

import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch.Feature;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The extra variables of one run. A resource may neither bring Jinja nor choose how Ansible runs. */
public final class RunVariables {
    /** Neither a template nor, pasted into a condition, a call. */
    private static final Predicate<String> HARMLESS =
            Pattern.compile("[\\w./:@-]*").asMatchPredicate();

    private RunVariables() {}

    public static Map<String, Object> of(Watch watch, Map<String, Object> resource, Events events) {
        Tree metadata = Tree.of(resource, "metadata");
        Map<String, Object> spec = Tree.of(resource, "spec").map();
        UnaryOperator<String> spelling = watch.has(Feature.SNAKE_CASE) ? SnakeCase::of : UnaryOperator.identity();

        Predicate<String> unmarked = watch.has(Feature.MARK_UNSAFE) ? text -> false : HARMLESS;
        Marking verbatim = new Marking(UnaryOperator.identity(), unmarked);

        Map<String, Object> variables = new Marking(spelling, unmarked).of(spec);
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
        variables.put("ansible_operator_meta", new Marking(UnaryOperator.identity(), HARMLESS).of(meta));

        String whole = ("_" + watch.kind().group() + "_" + watch.kind().name().toLowerCase(Locale.ROOT))
                .replaceAll("[.-]", "_");
        Map<String, Object> withSpec = new LinkedHashMap<>(resource);
        withSpec.put("spec", spec);
        variables.put(whole, verbatim.of(withSpec));
        variables.put(whole + "_spec", verbatim.of(spec));

        variables.putAll(watch.vars());
        if (watch.finalizer() != null && metadata.at("deletionTimestamp").exists()) {
            variables.putAll(watch.finalizer().vars());
        }
        return variables;
    }

    /**
     * Wraps strings in the marker that makes Ansible leave their Jinja unevaluated. Ansible refuses a condition into
     * which a marked string is pasted, so those that need no marker get none.
     */
    private record Marking(UnaryOperator<String> spelling, Predicate<String> unmarked) {
        Map<String, Object> of(Map<String, Object> map) {
            Map<String, Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) -> {
                String name = spelling.apply(key);
                // Ansible would take such a key for one of its own type markers.
                if (!name.startsWith("__ansible_")) {
                    copy.put(name, inert(value));
                }
            });
            return copy;
        }

        private @Nullable Object inert(@Nullable Object value) {
            if (value instanceof String text) {
                return unmarked.test(text) ? text : Map.of("__ansible_unsafe", text);
            }
            if (value instanceof List<?> items) {
                return items.stream().map(this::inert).toList();
            }
            return value instanceof Map ? of(Tree.of(value).map()) : value;
        }
    }
}
