package io.jenkins.plugins.berth.engine.template;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, already checked against the function's parameter types, and the render it is part of. */
public final class Call {
    private final Frame frame;
    private final @Nullable Object[] arguments;

    Call(Frame frame, @Nullable Object[] arguments) {
        this.frame = frame;
        this.arguments = arguments;
    }

    int count() {
        return arguments.length;
    }

    public @Nullable Object value(int index) {
        return arguments[index];
    }

    public String string(int index) {
        return (String) present(index);
    }

    long integer(int index) {
        return ((Number) present(index)).longValue();
    }

    boolean bool(int index) {
        return (Boolean) present(index);
    }

    Map<String, @Nullable Object> map(int index) {
        return Types.asMap(present(index));
    }

    /** Renders a named template to a string. It sees what enclosing {@link #evaluate} calls defined. */
    public String include(String name, @Nullable Object data) {
        return frame.renderer.include(frame.templates, name, data);
    }

    /**
     * Parses and renders text as a template. What it defines is visible only until it returns. Each distinct text is
     * parsed once.
     */
    public String evaluate(String text, @Nullable Object data) {
        return frame.renderer.evaluate(frame.templates, text, data);
    }

    /** An argument whose parameter type rules out nil. */
    Object present(int index) {
        return Objects.requireNonNull(arguments[index]);
    }

    List<@Nullable Object> from(int index) {
        return Arrays.asList(arguments).subList(index, arguments.length);
    }

    Budget budget() {
        return frame.renderer.budget;
    }

    Renderer renderer() {
        return frame.renderer;
    }
}
