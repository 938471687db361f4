package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.function.Builtins;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a function, built in or added by the host. */
public final class FunctionCall extends Expression {
    final TemplateSource source;
    final String name;

    private final Builtins.@Nullable Entry builtin;
    private final Expression[] arguments;

    public FunctionCall(
            TemplateSource source, int start, String name, Builtins.@Nullable Entry builtin, Expression[] arguments) {
        super(start);
        this.source = source;
        this.name = name;
        this.builtin = builtin;
        this.arguments = arguments;
    }

    @Override
    public Expression withArguments(Expression[] given) {
        return new FunctionCall(source, start, name, builtin, given);
    }

    @Override
    @Nullable
    Object evaluate(Frame frame, @Nullable Object dot) {
        return call(frame, dot, null);
    }

    @Override
    @Nullable
    Object pipe(Frame frame, @Nullable Object dot, Object input) {
        return call(frame, dot, input);
    }

    private @Nullable Object call(Frame frame, @Nullable Object dot, @Nullable Object input) {
        if (builtin == null) {
            Evaluation.Added added = frame.evaluation.function(name);
            Arguments call = added.signature().bind(name, this, arguments, frame, dot, input);
            try {
                Object result = added.body().call(frame.evaluation.forHost(call));
                frame.evaluation.budget.accept(result);
                return result;
            } catch (BerthException failure) {
                throw frame.locate(start, failure, "");
            }
        }
        Arguments call = builtin.signature().bind(name, this, arguments, frame, dot, input);
        try {
            Object result = builtin.function().call(call);
            frame.evaluation.budget.accept(result);
            if (result instanceof String text) {
                noteExponents(frame, call, text);
            }
            return result;
        } catch (BerthException failure) {
            throw frame.locate(start, failure, "error calling " + name + ": ");
        }
    }

    private void noteExponents(Frame frame, Arguments call, String result) {
        for (int i = 0; i < call.count(); i++) {
            Object argument = call.value(i);
            if (argument instanceof Double) {
                frame.evaluation.exponents.note(argument, result, source, start);
            } else if (name.equals("join") && argument instanceof List<?> list) {
                for (Object element : list) {
                    frame.evaluation.exponents.note(element, result, source, start);
                }
            }
        }
    }
}
