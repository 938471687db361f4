package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import org.jspecify.annotations.Nullable;

/** Choosing between values by whether they are empty. */
enum DefaultFunctions implements Builtin {
    DEFAULT("default(any, any...)"),
    EMPTY("empty(any)"),
    COALESCE("coalesce(any...)"),
    ALL("all(any...)"),
    ANY("any(any...)"),
    TERNARY("ternary(any, any, bool)");

    private final String declaration;

    DefaultFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public @Nullable Object call(Arguments call) {
        return switch (this) {
            case DEFAULT -> call.value(call.count() > 1 && GoTypes.isTrue(call.value(1)) ? 1 : 0);
            case EMPTY -> !GoTypes.isTrue(call.value(0));
            case COALESCE -> firstFilled(call);
            case ALL -> call.from(0).stream().allMatch(GoTypes::isTrue);
            case ANY -> firstFilled(call) != null;
            case TERNARY -> call.value(call.bool(2) ? 0 : 1);
        };
    }

    private static @Nullable Object firstFilled(Arguments call) {
        for (int i = 0; i < call.count(); i++) {
            if (GoTypes.isTrue(call.value(i))) {
                return call.value(i);
            }
        }
        return null;
    }
}
