package io.jenkins.plugins.berth.jenkins.argument;

import java.math.BigDecimal;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One string, which a build reads once its variables are replaced.
 *
 * @param tidying makes the string that is stored
 */
record TextType<T>(Control control, UnaryOperator<String> tidying, Function<String, T> parser, @Nullable String nothing)
        implements ArgumentType<T> {

    static TextType<String> plain(Control control) {
        return new TextType<>(control, control == Control.TEXTAREA ? text -> text : String::strip, text -> text, "");
    }

    /** Groovy's {@code 19} and {@code 1.30} are taken as they were written. */
    static String scalar(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof CharSequence
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof Character) {
            return value.toString();
        }
        throw ArgumentType.mismatch("a string", value);
    }

    @Override
    public Object fromScript(Object value) {
        return tidying.apply(scalar(value));
    }

    @Override
    public T read(Object stored, UnaryOperator<String> expansion) {
        return parser.apply(expansion.apply(stored.toString()));
    }

    @Override
    public boolean takesNull() {
        return true;
    }
}
