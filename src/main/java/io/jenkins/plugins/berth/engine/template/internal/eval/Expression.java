package io.jenkins.plugins.berth.engine.template.internal.eval;

import org.jspecify.annotations.Nullable;

/** A node that gives a value. A null is a nil out of a map or list; see {@link NoValue} for the other nil. */
public abstract class Expression {
    public static final Expression[] NONE = {};
    private static final String NOT_A_FUNCTION = "can't give argument to non-function";

    public final int start;

    Expression(int start) {
        this.start = start;
    }

    abstract @Nullable Object evaluate(Frame frame, @Nullable Object dot);

    /** Evaluates as a later stage of a pipeline, with the earlier stages' value as the last argument. */
    @Nullable
    Object pipe(Frame frame, @Nullable Object dot, Object input) {
        throw frame.source.error(start, NOT_A_FUNCTION);
    }

    /** Evaluates as the argument for a parameter. */
    @Nullable
    Object evaluateAs(ParameterType parameter, Frame frame, @Nullable Object dot) {
        return parameter.check(evaluate(frame, dot), frame, start);
    }

    public Expression withArguments(Expression[] arguments) {
        return new Failing(start, NOT_A_FUNCTION);
    }

    public static final class Dot extends Expression {
        public Dot(int start) {
            super(start);
        }

        @Override
        @Nullable
        Object evaluate(Frame frame, @Nullable Object dot) {
            return dot;
        }
    }

    public static final class Variable extends Expression {
        private final int slot;

        public Variable(int start, int slot) {
            super(start);
            this.slot = slot;
        }

        @Override
        @Nullable
        Object evaluate(Frame frame, @Nullable Object dot) {
            return frame.variables[slot];
        }
    }

    /** A mistake that Go reports only if it is reached. */
    public static final class Failing extends Expression {
        private final String reason;

        public Failing(int start, String reason) {
            super(start);
            this.reason = reason;
        }

        @Override
        Object evaluate(Frame frame, @Nullable Object dot) {
            throw frame.source.error(start, reason);
        }
    }
}
