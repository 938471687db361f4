package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.template.internal.value.NoValue;
import org.jspecify.annotations.Nullable;

/** Commands joined by {@code |}, and the variables that take their value. */
public final class Pipeline extends Expression {
    private final Expression[] stages;
    final int[] slots;

    public Pipeline(int start, Expression[] stages, int[] slots) {
        super(start);
        this.stages = stages;
        this.slots = slots;
    }

    public boolean binds() {
        return slots.length > 0;
    }

    @Override
    Object evaluate(Frame frame, @Nullable Object dot) {
        Object value = stages[0].evaluate(frame, dot);
        for (int i = 1; i < stages.length; i++) {
            value = stages[i].pipe(frame, dot, value == null ? NoValue.INSTANCE : value);
        }
        Object result = value == null ? NoValue.INSTANCE : value;
        for (int slot : slots) {
            if (slot == VariableScope.UNSET) {
                throw frame.source.error(start, "undefined variable: declare it with := before assigning with =");
            }
            frame.variables[slot] = result;
        }
        return result;
    }
}
