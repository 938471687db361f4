package io.jenkins.plugins.berth.engine.template.internal.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function's parameter types. It evaluates the arguments of a call and checks them as Go does. */
public final class Signature {
    private final ParameterType[] fixed;
    private final @Nullable ParameterType rest;

    private Signature(ParameterType[] fixed, @Nullable ParameterType rest) {
        this.fixed = fixed;
        this.rest = rest;
    }

    /** Reads a list such as {@code string, any...}. */
    public static Signature parse(String parameters) {
        List<ParameterType> types = new ArrayList<>();
        for (String word : parameters.replace("...", "").split(",", -1)) {
            if (!word.isEmpty()) {
                types.add(named(word.strip()));
            }
        }
        ParameterType rest = parameters.endsWith("...") ? types.remove(types.size() - 1) : null;
        return new Signature(types.toArray(new ParameterType[0]), rest);
    }

    private static ParameterType named(String word) {
        for (ParameterType parameter : ParameterType.values()) {
            if (parameter.name().equalsIgnoreCase(word)) {
                return parameter;
            }
        }
        throw new IllegalArgumentException("unknown parameter type " + word);
    }

    /** {@code input} is the value piped in, or null if the call starts its pipeline. */
    Arguments bind(
            String name,
            Expression site,
            Expression[] arguments,
            Frame frame,
            @Nullable Object dot,
            @Nullable Object input) {
        int count = arguments.length + (input == null ? 0 : 1);
        if (rest == null ? count != fixed.length : count < fixed.length) {
            String wanted = (rest == null ? "" : "at least ") + fixed.length;
            throw frame.source.error(
                    site.start, "wrong number of args for " + name + ": want " + wanted + " got " + count);
        }
        @Nullable Object[] values = new Object[count];
        for (int i = 0; i < arguments.length; i++) {
            values[i] = arguments[i].evaluateAs(parameter(i), frame, dot);
        }
        if (input != null) {
            values[count - 1] = parameter(count - 1).check(input, frame, site.start);
        }
        return new Arguments(frame, values);
    }

    private ParameterType parameter(int index) {
        return index < fixed.length ? fixed[index] : Objects.requireNonNull(rest);
    }
}
