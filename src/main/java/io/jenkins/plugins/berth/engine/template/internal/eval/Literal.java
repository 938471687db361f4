package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.template.internal.value.NoValue;
import org.jspecify.annotations.Nullable;

/** A string, boolean, number or {@code nil} written in the template. */
public final class Literal extends Expression {
    private final @Nullable Object value;

    public Literal(int start, @Nullable Object value) {
        super(start);
        this.value = value;
    }

    public boolean isNil() {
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
    Object evaluateAs(ParameterType parameter, Frame frame, @Nullable Object dot) {
        if (value instanceof NumberLiteral number) {
            Long integer = number.integer();
            if (integer != null
                    && (parameter == ParameterType.INT
                            || parameter == ParameterType.DURATION
                            || (parameter == ParameterType.UINT32 && integer >= 0))) {
                return integer;
            }
            if (parameter == ParameterType.FLOAT && number.real() != null) {
                return number.real();
            }
        }
        return super.evaluateAs(parameter, frame, dot);
    }
}
