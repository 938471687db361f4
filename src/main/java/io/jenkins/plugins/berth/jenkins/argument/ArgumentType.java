package io.jenkins.plugins.berth.jenkins.argument;

import hudson.util.Secret;
import io.jenkins.plugins.berth.engine.BerthException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The spellings of one kind of argument. A step <em>stores</em> a string, a number, a boolean, or a list or map of them,
 * with variables still in it. Every method refuses with a {@link BerthException} that does not quote the value.
 *
 * @param <T> what a build reads
 */
interface ArgumentType<T> {

    /** What the form shows. */
    enum Control {
        TEXTBOX,
        TEXTAREA,
        CHECKBOX,
        SELECT,
        CREDENTIALS
    }

    Control control();

    /** What to store for a Pipeline's value. A stored value comes back unchanged. */
    Object fromScript(Object value);

    /** What to store for a form's text. */
    default Object fromText(String text) {
        return fromScript(text);
    }

    default String toText(Object stored) {
        return stored.toString();
    }

    /** A value that the Snippet Generator writes correctly, and that {@link #fromScript} reads as the stored one. */
    default Object toScript(Object stored, String text) {
        return stored;
    }

    T read(Object stored, UnaryOperator<String> expansion);

    /** Reads a text that could not be stored, or says what is wrong with it. */
    default T readText(String text, UnaryOperator<String> expansion) {
        return read(fromText(text), expansion);
    }

    /** What a build reads if the argument was left out, or null if the type has no such value. */
    default @Nullable Object nothing() {
        return null;
    }

    /** Whether a Pipeline's null leaves the argument out. Otherwise it is taken for a variable that was never set. */
    default boolean takesNull() {
        return false;
    }

    /** What is valid, but probably not what was meant. */
    default List<String> warnings(Object stored, String text) {
        return List.of();
    }

    static BerthException mismatch(String expected, @Nullable Object value) {
        return new BerthException("must be " + expected + ", not " + kindOf(value));
    }

    private static String kindOf(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        if (value instanceof Secret) {
            return "a password";
        }
        if (value instanceof CharSequence) {
            return "a string";
        }
        if (value instanceof Number) {
            return "a number";
        }
        if (value instanceof Collection) {
            return "a list";
        }
        return value instanceof Map ? "a map" : "a " + value.getClass().getSimpleName();
    }
}
