package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.template.internal.value.Complex;
import io.jenkins.plugins.berth.engine.template.internal.value.GoInteger;
import io.jenkins.plugins.berth.engine.template.internal.value.text.NumberText;
import org.jspecify.annotations.Nullable;

/**
 * A number as written in a template. Like Go's untyped constants, it takes the type that a parameter asks for.
 *
 * @param natural its value where any type will do; null for an integer that only fits 64 unsigned bits
 * @param integer its value as an int, if it is whole
 * @param real its value as a float64, unless it has an imaginary part
 */
public record NumberLiteral(@Nullable Object natural, @Nullable Long integer, @Nullable Double real) {

    public static NumberLiteral of(long value) {
        return new NumberLiteral(GoInteger.ofInt(value), value, (double) value);
    }

    /** Null if the text is not a number. */
    public static @Nullable NumberLiteral parse(String text) {
        Long integer = NumberText.parseInteger(text, 0);
        if (integer != null) {
            boolean readAsFloat =
                    !text.regionMatches(true, 0, "0x", 0, 2) && (text.contains("e") || text.contains("E"));
            return readAsFloat ? ofFloat((double) integer) : of(integer);
        }
        if (text.endsWith("i")) {
            return complex(text.substring(0, text.length() - 1));
        }
        Double real = finite(text);
        if (real != null && text.replace("_", "").matches("[-+]?[0-9]+")) {
            boolean unsigned = text.charAt(0) > '0' && real <= 0x1p64;
            return unsigned ? new NumberLiteral(null, null, real) : null;
        }
        return real == null ? null : ofFloat(real);
    }

    private static NumberLiteral ofFloat(double real) {
        return new NumberLiteral(real, whole(real), real);
    }

    private static @Nullable Long whole(double real) {
        return real == Math.rint(real) && Math.abs(real) < 0x1p63 ? Long.valueOf((long) real) : null;
    }

    private static @Nullable Double finite(String text) {
        Double real = NumberText.parseFloat(text);
        return real != null && Double.isFinite(real) ? real : null;
    }

    private static @Nullable NumberLiteral complex(String text) {
        Double real = 0.0;
        Double imaginary = finite(text);
        for (int split = 1; imaginary == null && split < text.length(); split++) {
            if (text.charAt(split) == '+' || text.charAt(split) == '-') {
                real = finite(text.substring(0, split));
                imaginary = real == null ? null : finite(text.substring(split));
            }
        }
        if (real == null || imaginary == null) {
            return null;
        }
        Complex value = new Complex(real, imaginary);
        return imaginary == 0 ? new NumberLiteral(value, whole(real), real) : new NumberLiteral(value, null, null);
    }
}
