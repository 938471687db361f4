package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, already checked against the function's parameter types, and the render it is part of. */
public final class Arguments {
    private final Frame frame;
    private final @Nullable Object[] arguments;

    Arguments(Frame frame, @Nullable Object[] arguments) {
        this.frame = frame;
        this.arguments = arguments;
    }

    public int count() {
        return arguments.length;
    }

    public @Nullable Object value(int index) {
        return arguments[index];
    }

    public String string(int index) {
        return (String) present(index);
    }

    public long integer(int index) {
        return ((Number) present(index)).longValue();
    }

    public boolean bool(int index) {
        return (Boolean) present(index);
    }

    public Map<String, @Nullable Object> map(int index) {
        return GoTypes.asMap(present(index));
    }

    public String include(String name, @Nullable Object data) {
        return frame.evaluation.include(frame.templates, name, data);
    }

    public String evaluate(String text, @Nullable Object data) {
        return frame.evaluation.evaluate(frame.templates, text, data);
    }

    /** An argument whose parameter type rules out nil. */
    public Object present(int index) {
        return Objects.requireNonNull(arguments[index]);
    }

    public List<@Nullable Object> from(int index) {
        return Arrays.asList(arguments).subList(index, arguments.length);
    }

    public RenderBudget budget() {
        return frame.evaluation.budget;
    }

    public Evaluation evaluation() {
        return frame.evaluation;
    }
}
