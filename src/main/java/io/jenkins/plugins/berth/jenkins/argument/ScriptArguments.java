package io.jenkins.plugins.berth.jenkins.argument;

import hudson.util.EditDistance;
import io.jenkins.plugins.berth.engine.BerthException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Checks what a Pipeline gives a step, and turns it into what the step's setters take. No refusal quotes a value. */
final class ScriptArguments {

    static final String EMPTY = "is empty; give it a value, or leave it out to use the default";

    private ScriptArguments() {}

    static Map<String, Object> toStore(String step, Form form, Map<String, ?> given) {
        Map<String, Object> stored = new LinkedHashMap<>();
        given.forEach((name, value) -> {
            Argument<?> argument = form.find(name).orElseThrow(() -> unknown(step, name, form));
            try {
                toStore(argument, value).ifPresent(storable -> stored.put(name, storable));
            } catch (BerthException e) {
                throw Arguments.refusal(name, e);
            }
        });
        return stored;
    }

    private static Optional<Object> toStore(Argument<?> argument, @Nullable Object value) {
        boolean empty = value == null
                || (value instanceof CharSequence && value.toString().isBlank());
        if (empty && argument.type().takesNull() && !argument.is(Argument.Trait.NEVER_EMPTY)) {
            return Optional.empty();
        }
        if (value == null || (empty && argument.is(Argument.Trait.NEVER_EMPTY))) {
            throw new BerthException(EMPTY);
        }
        Object stored = argument.fromScript(value);
        if (stored.equals("") && argument.is(Argument.Trait.NEVER_EMPTY)) {
            throw new BerthException(EMPTY);
        }
        return Optional.of(stored);
    }

    private static BerthException unknown(String step, String name, Form form) {
        List<String> names =
                form.arguments().stream().map(Argument::name).sorted().toList();
        ToIntFunction<String> distance =
                known -> EditDistance.editDistance(known.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        String advice = names.stream()
                .min(Comparator.comparingInt(distance))
                .filter(nearest -> distance.applyAsInt(nearest) <= Math.max(2, name.length() / 3))
                .map(nearest -> "did you mean " + nearest + "?")
                .orElseGet(() -> "it takes " + String.join(", ", names));
        return new BerthException(step + " has no argument " + name + "; " + advice);
    }
}
