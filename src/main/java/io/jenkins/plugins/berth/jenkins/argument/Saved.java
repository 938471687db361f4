package io.jenkins.plugins.berth.jenkins.argument;

import io.jenkins.plugins.berth.engine.BerthException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jspecify.annotations.Nullable;

/**
 * What a step holds for one argument.
 *
 * @param value as the type stores it; null if the argument was left out, or if only a build can make sense of the text
 * @param text what the form shows; empty if the argument was left out
 */
record Saved<T>(Argument<T> argument, @Nullable Object value, String text) {

    static <T> Saved<T> in(Step step, Argument<T> argument) {
        Saved<T> field = ofValue(argument, fieldOf(step, argument.name()));
        String text = ((KeepsText) step).typedText().get(argument.name());
        if (text == null) {
            return field;
        }
        Saved<T> typed = ofText(argument, text);
        // A script may have called the setter since the form was saved.
        return typed.isUnread() || Objects.equals(typed.value, field.value) ? typed : field;
    }

    static <T> Saved<T> ofText(Argument<T> argument, String text) {
        if (text.isBlank()) {
            return absent(argument);
        }
        try {
            return new Saved<>(argument, argument.fromText(text), text);
        } catch (BerthException e) {
            return new Saved<>(argument, null, text);
        }
    }

    static <T> Saved<T> absent(Argument<T> argument) {
        return new Saved<>(argument, null, "");
    }

    private static <T> Saved<T> ofValue(Argument<T> argument, @Nullable Object field) {
        if (field == null || field instanceof String || field instanceof Number) {
            return ofText(argument, Objects.toString(field, ""));
        }
        Object value = argument.fromScript(field);
        return new Saved<>(argument, value, argument.type().toText(value));
    }

    /** As Jenkins finds it: a public field, or else a getter. */
    private static @Nullable Object fieldOf(Step step, String name) {
        try {
            for (Field field : step.getClass().getFields()) {
                if (field.getName().equals(name)) {
                    return field.get(step);
                }
            }
            String getter = "(get|is)" + capitalized(name);
            for (Method method : step.getClass().getMethods()) {
                if (method.getParameterCount() == 0 && method.getName().matches(getter)) {
                    return method.invoke(step);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        throw new IllegalStateException(step.getClass() + " has no public field or getter for " + name);
    }

    static String capitalized(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    boolean isUnread() {
        return value == null && !text.isEmpty();
    }

    /** Whether it says anything that leaving it out would not. */
    boolean isGiven() {
        return isUnread() || (value != null && !value.equals(argument.fallback()));
    }

    /** Empty if it was left out and the type has no value for that. */
    Optional<T> read(UnaryOperator<String> expansion) {
        UnaryOperator<String> applied = argument.is(Argument.Trait.VERBATIM) ? UnaryOperator.identity() : expansion;
        if (isUnread()) {
            return Optional.of(argument.type().readText(argument.converted(text), applied));
        }
        return Optional.ofNullable(value == null ? argument.fallback() : value)
                .map(stored -> argument.type().read(stored, applied));
    }

    /** Reads it and applies all of its rules. */
    void check(UnaryOperator<String> expansion) {
        boolean required = argument.is(Argument.Trait.REQUIRED);
        if (!isGiven()) {
            if (required && !argument.hasDefault()) {
                throw new BerthException("is required");
            }
            return;
        }
        T read = read(expansion).orElseThrow();
        if (!(read instanceof String string && string.isBlank())) {
            argument.check(read);
        } else if (required || argument.is(Argument.Trait.NEVER_EMPTY)) {
            throw new BerthException(required ? "is required" : ScriptArguments.EMPTY);
        }
    }

    /** The strings in which a freestyle build replaces variables. Comments are none of them. */
    Stream<String> expandable() {
        if (argument.is(Argument.Trait.VERBATIM)) {
            return Stream.empty();
        }
        return ValuesType.leaves(isUnread() ? text : value)
                .filter(String.class::isInstance)
                .map(String.class::cast);
    }

    List<String> warnings() {
        return value == null ? List.of() : argument.type().warnings(value, text);
    }
}
