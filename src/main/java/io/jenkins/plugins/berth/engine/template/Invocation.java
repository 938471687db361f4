package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a function, built in or added by the host. */
final class Invocation extends Expression {
    final Source source;
    final String name;

    private final Builtins.@Nullable Entry builtin;
    private final Expression[] arguments;

    Invocation(Source source, int start, String name, Builtins.@Nullable Entry builtin, Expression[] arguments) {
        super(start);
        this.source = source;
        this.name = name;
        this.builtin = builtin;
        this.arguments = arguments;
    }

    @Override
    Expression withArguments(Expression[] given) {
        return new Invocation(source, start, name, builtin, given);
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
            Renderer.Added added = frame.renderer.function(name);
            Call call = added.signature().bind(name, this, arguments, frame, dot, input);
            try {
                Object result = added.body().call(call);
                frame.renderer.budget.accept(result);
                return result;
            } catch (BerthException failure) {
                throw frame.locate(start, failure, "");
            }
        }
        Call call = builtin.signature().bind(name, this, arguments, frame, dot, input);
        try {
            Object result = builtin.function().call(call);
            frame.renderer.budget.accept(result);
            if (result instanceof String text) {
                noteExponents(frame, call, text);
            }
            return result;
        } catch (BerthException failure) {
            throw frame.locate(start, failure, "error calling " + name + ": ");
        }
    }

    private void noteExponents(Frame frame, Call call, String result) {
        for (int i = 0; i < call.count(); i++) {
            Object argument = call.value(i);
            if (argument instanceof Double) {
                frame.renderer.exponents.note(argument, result, source, start);
            } else if (name.equals("join") && argument instanceof List<?> list) {
                for (Object element : list) {
                    frame.renderer.exponents.note(element, result, source, start);
                }
            }
        }
    }
}
