package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code if} or {@code with}, with all its {@code else} branches. */
public final class Conditional extends Statement {
    private final boolean setsDot;
    private final Pipeline[] conditions;
    private final Statement[] branches;
    private final @Nullable Statement otherwise;

    public Conditional(
            int start,
            boolean setsDot,
            List<Pipeline> conditions,
            List<Statement> branches,
            @Nullable Statement otherwise) {
        super(start);
        this.setsDot = setsDot;
        this.conditions = conditions.toArray(new Pipeline[0]);
        this.branches = branches.toArray(new Statement[0]);
        this.otherwise = otherwise;
    }

    @Override
    Flow execute(Frame frame, @Nullable Object dot) {
        for (int i = 0; i < conditions.length; i++) {
            Object value = conditions[i].evaluate(frame, dot);
            if (GoTypes.isTrue(value)) {
                return branches[i].execute(frame, setsDot ? value : dot);
            }
        }
        return otherwise == null ? Flow.NEXT : otherwise.execute(frame, dot);
    }
}
