package io.jenkins.plugins.berth.engine.template;

import org.jspecify.annotations.Nullable;

/** A string, boolean, number or {@code nil} written in the template. */
final class Literal extends Expression {
    private final @Nullable Object value;

    Literal(int start, @Nullable Object value) {
        super(start);
        this.value = value;
    }

    boolean isNil() {
        return value == null;
    }

    @Override
    Object evaluate(Frame frame, @Nullable Object dot) {
        if (!(value instanceof NumberLiteral number)) {
            return value == null ? NoValue.INSTANCE : value;
        }
        Object natural = number.natural();
        if (natural == null) {
            throw frame.source.error(start, "the number overflows int");
        }
        return natural;
    }

    @Override
    @Nullable
    Object evaluateAs(Parameter parameter, Frame frame, @Nullable Object dot) {
        if (value instanceof NumberLiteral number) {
            Long integer = number.integer();
            if (integer != null
                    && (parameter == Parameter.INT
                            || parameter == Parameter.DURATION
                            || (parameter == Parameter.UINT32 && integer >= 0))) {
                return integer;
            }
            if (parameter == Parameter.FLOAT && number.real() != null) {
                return number.real();
            }
        }
        return super.evaluateAs(parameter, frame, dot);
    }
}
