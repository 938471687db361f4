package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.chart.values.ValuePath;
import io.jenkins.plugins.berth.engine.format.GoFloat;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import io.jenkins.plugins.berth.engine.release.internal.ValueLeaves;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The scalars among a revision's values that are secret. A boolean never is: it would hide every other too. */
public final class SecretValues {
    private final Map<String, Object> values;
    private final Map<ValuePath, Object> leaves = new LinkedHashMap<>();

    /**
     * @param config the user's values, and {@code defaults} the chart's
     * @param paths all that is at or below one of these is secret, a default too
     * @param isSecret tells whether a value of the user's is secret wherever it stands
     */
    SecretValues(
            Map<String, Object> config,
            Map<String, Object> defaults,
            Collection<String> paths,
            Predicate<String> isSecret) {
        List<ValuePath> marked = paths.stream().map(ValuePath::parse).toList();
        values = marked.isEmpty() ? config : Tree.copy(defaults);
        if (!marked.isEmpty()) {
            Tree.mergeInto(values, Tree.copy(config));
        }
        collect(config, List.of(), isSecret);
        marked.forEach(path -> collect(path.in(values).value(), path.steps(), text -> true));
    }

    /** The values with each secret set at its path, which is written as in {@code --set}. */
    public static Map<String, Object> setIn(Map<String, Object> values, Map<String, String> secrets) {
        if (secrets.isEmpty()) {
            return values;
        }
        UserValues.Builder merged = UserValues.builder().literal(values);
        secrets.forEach((path, secret) -> merged.setString(path + "=" + secret.replaceAll("[\\\\,{]", "\\\\$0")));
        return merged.build().load(Path.of("")).values();
    }

    boolean isEmpty() {
        return leaves.isEmpty();
    }

    List<String> texts() {
        return leaves.values().stream().map(Places::textOf).distinct().toList();
    }

    /** The spellings to look for anywhere. What is short is hidden only in the fields that depend on it. */
    List<String> tellingTexts() {
        return leaves.values().stream()
                .flatMap(leaf -> leaf instanceof Double number
                        ? Stream.of(Places.textOf(leaf), GoFloat.shortest(number))
                        : Stream.of(Places.textOf(leaf)))
                .filter(text -> Spellings.isTelling(text.strip()))
                .distinct()
                .toList();
    }

    List<String> digests() {
        return texts().stream()
                .filter(Spellings::isTelling)
                .map(Digest::of)
                .sorted()
                .toList();
    }

    /** Each secret's path, or the nearest above it that can be written. */
    List<String> paths() {
        return leaves.keySet().stream()
                .map(path -> path.steps().stream()
                        .takeWhile(step -> !step.equals(""))
                        .limit(30)
                        .toList())
                .filter(steps -> !steps.isEmpty())
                .map(steps -> new ValuePath(steps).toString())
                .distinct()
                .sorted()
                .toList();
    }

    /** The paths at which other values have the very same secret. */
    List<String> pathsKeptIn(Map<String, Object> others) {
        return paths().stream()
                .filter(text -> {
                    ValuePath path = ValuePath.parse(text);
                    return Json.write(path.in(values).value())
                            .equals(Json.write(path.in(others).value()));
                })
                .toList();
    }

    /** The user's values, with a stand-in for each secret. */
    Map<String, Object> withStandIns(Map<String, Object> config) {
        Map<String, Object> changed = Tree.copy(config);
        Map<String, Object> all = Tree.copy(values);
        leaves.forEach((path, secret) -> ValueLeaves.replace(all, path, StandIns.of(secret)));
        for (ValuePath path : leaves.keySet()) {
            // A list replaces a default whole, so it is taken over whole.
            List<Object> keys =
                    path.steps().stream().takeWhile(String.class::isInstance).toList();
            Object branch = Objects.requireNonNull(new ValuePath(keys).in(all).value());
            for (int i = keys.size() - 1; i >= 0; i--) {
                branch = new LinkedHashMap<>(Map.of(keys.get(i).toString(), branch));
            }
            Tree.mergeInto(changed, Tree.of(branch).map());
        }
        return changed;
    }

    /** A copy of these or other values, such as overridden defaults, with nothing left at the secret paths. */
    Map<String, Object> hiddenIn(Map<String, Object> others) {
        Map<String, Object> copy = Tree.copy(others);
        for (ValuePath path : leaves.keySet()) {
            Object value = path.in(copy).value();
            if (value != null && !value.equals("")) {
                ValueLeaves.replace(copy, path, Spellings.HIDDEN);
            }
        }
        return copy;
    }

    private void collect(@Nullable Object node, List<Object> steps, Predicate<String> isSecret) {
        ValueLeaves.of(node, steps).forEach((path, leaf) -> {
            if (leaf instanceof String || leaf instanceof Number) {
                String text = Places.textOf(leaf);
                if (!text.isBlank() && isSecret.test(text)) {
                    leaves.put(path, leaf);
                }
            }
        });
    }
}
