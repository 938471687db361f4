package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, already checked against the function's parameter types, and the render it is part of. */
public final class Call {
    private final Arguments arguments;

    Call(Arguments arguments) {
        this.arguments = arguments;
    }

    public int count() {
        return arguments.count();
    }

    public @Nullable Object value(int index) {
        return arguments.value(index);
    }

    public String string(int index) {
        return arguments.string(index);
    }

    /** Renders a named template to a string. It sees what enclosing {@link #evaluate} calls defined. */
    public String include(String name, @Nullable Object data) {
        return arguments.include(name, data);
    }

    /**
     * Parses and renders text as a template. What it defines is visible only until it returns. Each distinct text is
     * parsed once.
     */
    public String evaluate(String text, @Nullable Object data) {
        return arguments.evaluate(text, data);
    }
}
