package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.function.text.StringFunctions;
import io.jenkins.plugins.berth.engine.template.internal.function.text.WebEscapes;
import io.jenkins.plugins.berth.engine.template.internal.value.Comparison;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Printer;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Printf;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions of the template language itself. {@code and} and {@code or} are {@link AndOr}. */
enum LanguageFunctions implements Builtin {
    NOT("not(any)"),
    EQ("eq(any, any...)"),
    NE("ne(any, any)"),
    LT("lt(any, any)"),
    LE("le(any, any)"),
    GT("gt(any, any)"),
    GE("ge(any, any)"),
    LEN("len(any)"),
    INDEX("index(any, any...)"),
    PRINT("print(any...)"),
    PRINTLN("println(any...)"),
    PRINTF("printf(string, any...)"),
    HTML("html(any...)"),
    JS("js(any...)"),
    URLQUERY("urlquery(any...)"),
    CALL("call(any, any...)");

    private final String declaration;

    LanguageFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public @Nullable Object call(Arguments call) {
        return switch (this) {
            case NOT -> !GoTypes.isTrue(call.value(0));
            case EQ -> equalsAny(call);
            case NE -> !Comparison.equal(call.value(0), call.value(1));
            case LT -> Comparison.less(call.value(0), call.value(1));
            case LE -> atMost(call.value(0), call.value(1));
            case GT -> !atMost(call.value(0), call.value(1));
            case GE -> !Comparison.less(call.value(0), call.value(1));
            case LEN -> length(call.value(0));
            case INDEX -> index(call);
            case PRINT -> print(call.from(0), call.budget());
            case PRINTLN ->
                StringFunctions.join(
                                " ", call.from(0).stream().map(Printer::text).toList(), call) + "\n";
            case PRINTF -> Printf.format(call.string(0), call.from(1), call.budget());
            case HTML -> WebEscapes.html(printToEscape(call));
            case JS -> WebEscapes.js(printToEscape(call));
            case URLQUERY -> WebEscapes.percent(printToEscape(call), " ").replace(' ', '+');
            case CALL -> throw new BerthException("non-function of type " + GoTypes.name(call.value(0)));
        };
    }

    private static boolean equalsAny(Arguments call) {
        if (call.count() < 2) {
            throw new BerthException("missing argument for comparison");
        }
        for (int i = 1; i < call.count(); i++) {
            if (Comparison.equal(call.value(0), call.value(i))) {
                return true;
            }
        }
        return false;
    }

    private static boolean atMost(@Nullable Object left, @Nullable Object right) {
        return Comparison.less(left, right) || Comparison.equal(left, right);
    }

    private static int length(@Nullable Object value) {
        if (value instanceof String text) {
            return ByteStrings.length(text);
        }
        if (value instanceof Map<?, ?> map) {
            return map.size();
        }
        List<?> list = GoTypes.list(value);
        if (list == null) {
            throw new BerthException(value == null ? "len of nil pointer" : "len of type " + GoTypes.name(value));
        }
        return list.size();
    }

    private static @Nullable Object index(Arguments call) {
        Object item = call.value(0);
        if (item == null) {
            throw new BerthException("index of untyped nil");
        }
        for (int i = 1; i < call.count(); i++) {
            item = element(item, call.value(i));
        }
        return item;
    }

    private static @Nullable Object element(@Nullable Object item, @Nullable Object key) {
        if (item instanceof Map<?, ?> map) {
            if (!(key instanceof String name)) {
                throw new BerthException("value has type " + GoTypes.name(key) + "; should be string");
            }
            return GoTypes.element(map, name);
        }
        List<?> list = GoTypes.list(item instanceof String text ? ByteStrings.encode(text) : item);
        if (list == null) {
            throw new BerthException(
                    item == null ? "index of nil pointer" : "can't index item of type " + GoTypes.name(item));
        }
        if (!(key instanceof Number position) || !GoTypes.isInteger(key)) {
            throw new BerthException("cannot index slice/array with type " + GoTypes.name(key));
        }
        if (position.longValue() < 0 || position.longValue() >= list.size()) {
            throw new BerthException("index out of range: " + position);
        }
        return list.get(position.intValue());
    }

    /** A space goes between two operands if neither is a string. */
    private static String print(List<@Nullable Object> values, RenderBudget budget) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < values.size(); i++) {
            if (i > 0 && !(values.get(i) instanceof String) && !(values.get(i - 1) instanceof String)) {
                out.append(' ');
            }
            budget.allowText(out.append(Printer.text(values.get(i))).length());
        }
        return out.toString();
    }

    private static String printToEscape(Arguments call) {
        List<@Nullable Object> values = call.from(0);
        Collections.replaceAll(values, null, "<no value>");
        return print(values, call.budget());
    }
}
