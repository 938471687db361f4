package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.HostObject;
import io.jenkins.plugins.berth.engine.template.internal.value.BuiltinObject;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.MethodCall;
import io.jenkins.plugins.berth.engine.template.internal.value.NoValue;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code .a.b.c} on dot, a variable or a parenthesis. Each name is a method, a struct's field or a map's key. */
public final class FieldChain extends Expression {
    private final Expression receiver;
    private final String[] names;
    private final Expression[] arguments;

    public FieldChain(Expression receiver, String[] names, Expression[] arguments) {
        super(receiver.start);
        this.receiver = receiver;
        this.names = names;
        this.arguments = arguments;
    }

    @Override
    public Expression withArguments(Expression[] given) {
        return new FieldChain(receiver, names, given);
    }

    @Override
    @Nullable
    Object evaluate(Frame frame, @Nullable Object dot) {
        return follow(frame, dot, null);
    }

    @Override
    @Nullable
    Object pipe(Frame frame, @Nullable Object dot, Object input) {
        return follow(frame, dot, input);
    }

    private @Nullable Object follow(Frame frame, @Nullable Object dot, @Nullable Object input) {
        Object value = receiver.evaluate(frame, dot);
        int last = names.length - 1;
        for (int i = 0; i < last; i++) {
            value = step(frame, dot, value, i, NONE, null);
        }
        return step(frame, dot, value, last, arguments, input);
    }

    private @Nullable Object step(
            Frame frame,
            @Nullable Object dot,
            @Nullable Object owner,
            int index,
            Expression[] given,
            @Nullable Object input) {
        String name = names[index];
        if (owner == null) {
            throw error(frame, index, "nil pointer evaluating interface {}." + name);
        }
        if (owner == NoValue.INSTANCE) {
            return owner;
        }
        // Tests for an interface are slow, so the common case, a lower-case key of a HashMap, avoids them.
        if (name.charAt(0) <= 'Z' && owner instanceof HostObject host) {
            String parameters = host.parameters(name);
            if (parameters != null) {
                return invoke(
                        frame, host, name, Signature.parse(parameters).bind(name, this, given, frame, dot, input));
            }
        }
        Object value = owner instanceof HashMap<?, ?> map ? map.get(name) : null;
        if (value == null) {
            value = member(frame, owner, index);
        }
        if (given.length > 0 || input != null) {
            throw error(frame, index, name + " is not a method but has arguments");
        }
        return value;
    }

    private @Nullable Object member(Frame frame, Object owner, int index) {
        String name = names[index];
        if (owner instanceof Map<?, ?> map) {
            if (frame.evaluation.failsOnMissingKeys && !map.containsKey(name)) {
                throw error(frame, index, "map has no entry for key \"" + name + "\"");
            }
            return GoTypes.element(map, name);
        }
        Map<String, @Nullable Object> fields = owner instanceof HostObject host ? fields(frame, host) : Map.of();
        if (!fields.containsKey(name)) {
            throw error(frame, index, "can't evaluate field " + name + " in type " + GoTypes.name(owner));
        }
        return fields.get(name);
    }

    private Map<String, @Nullable Object> fields(Frame frame, HostObject host) {
        try {
            return host.fields();
        } catch (BerthException failure) {
            throw frame.locate(start, failure, "");
        }
    }

    private @Nullable Object invoke(Frame frame, HostObject host, String method, Arguments call) {
        try {
            Object result = host instanceof BuiltinObject builtin
                    ? builtin.invoke(method, new MethodCall(call.from(0), frame.evaluation::zone))
                    : host.invoke(method, frame.evaluation.forHost(call));
            frame.evaluation.budget.accept(result);
            return result;
        } catch (BerthException failure) {
            throw frame.locate(start, failure, "error calling " + method + ": ");
        }
    }

    private TemplateException error(Frame frame, int index, String reason) {
        return frame.source.error(start, "at <." + String.join(".", Arrays.copyOf(names, index + 1)) + ">: " + reason);
    }
}
