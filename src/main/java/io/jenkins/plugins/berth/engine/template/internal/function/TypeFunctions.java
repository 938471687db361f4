package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.Comparison;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import java.util.List;

/** Asking for a value's Go type. */
enum TypeFunctions implements Builtin {
    TYPE_OF("typeOf(any)"),
    TYPE_IS("typeIs(string, any)"),
    TYPE_IS_LIKE("typeIsLike(string, any)"),
    KIND_OF("kindOf(any)"),
    KIND_IS("kindIs(string, any)"),
    DEEP_EQUAL("deepEqual(any, any)");

    private final String declaration;

    TypeFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Arguments call) {
        return switch (this) {
            case TYPE_OF -> GoTypes.name(call.value(0));
            case TYPE_IS -> call.string(0).equals(GoTypes.name(call.value(1)));
            case TYPE_IS_LIKE -> List.of(call.string(0), "*" + call.string(0)).contains(GoTypes.name(call.value(1)));
            case KIND_OF -> GoTypes.kind(call.value(0));
            case KIND_IS -> call.string(0).equals(GoTypes.kind(call.value(1)));
            case DEEP_EQUAL -> Comparison.deepEqual(call.value(0), call.value(1));
        };
    }
}
