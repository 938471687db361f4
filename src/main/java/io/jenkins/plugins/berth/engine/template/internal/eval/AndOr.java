package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import org.jspecify.annotations.Nullable;

/** {@code and} and {@code or}: they stop at the first argument that decides, and give that argument. */
public final class AndOr extends Expression {
    private final String name;
    private final boolean decisive;
    private final Expression[] arguments;

    public AndOr(int start, String name, Expression[] arguments) {
        super(start);
        this.name = name;
        this.decisive = name.equals("or");
        this.arguments = arguments;
    }

    @Override
    public Expression withArguments(Expression[] given) {
        return new AndOr(start, name, given);
    }

    @Override
    @Nullable
    Object evaluate(Frame frame, @Nullable Object dot) {
        if (arguments.length == 0) {
            throw frame.source.error(start, "wrong number of args for " + name + ": want at least 1 got 0");
        }
        Object value = null;
        for (Expression argument : arguments) {
            value = argument.evaluate(frame, dot);
            if (GoTypes.isTrue(value) == decisive) {
                break;
            }
        }
        return value;
    }

    @Override
    @Nullable
    Object pipe(Frame frame, @Nullable Object dot, Object input) {
        if (arguments.length == 0) {
            return input;
        }
        Object value = evaluate(frame, dot);
        return GoTypes.isTrue(value) == decisive ? value : input;
    }
}
