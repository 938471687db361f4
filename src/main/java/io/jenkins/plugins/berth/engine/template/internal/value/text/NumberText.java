package io.jenkins.plugins.berth.engine.template.internal.value.text;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads numbers as Go's {@code strconv} does. Each method gives null where Go gives an error. */
public final class NumberText {
    private NumberText() {}

    /** With base 0, a prefix picks the base and underscores may part the digits. */
    public static @Nullable Long parseInteger(String text, int base) {
        int position = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        String sign = text.substring(0, position);
        int radix = base == 0 ? 10 : base;
        if (base == 0 && text.startsWith("0", position) && text.length() > position + 1) {
            int prefix = "bBoOxX".indexOf(text.charAt(position + 1)) >> 1;
            radix = prefix == 0 ? 2 : prefix == 2 ? 16 : 8;
            position += prefix < 0 ? 0 : 2;
        }
        String digits = text.substring(position);
        if (base == 0 && text.indexOf('_') >= 0) {
            if (!underscoresPartDigits(text, radix)) {
                return null;
            }
            digits = digits.replace("_", "");
        }
        for (int i = 0; i < digits.length(); i++) {
            if (!isDigit(digits.charAt(i), radix)) {
                return null;
            }
        }
        try {
            return digits.isEmpty() ? null : Long.valueOf(Long.parseLong(sign + digits, radix));
        } catch (NumberFormatException tooLarge) {
            return null;
        }
    }

    /** A decimal integer; zero if it is none, and the nearest end of the range if it is too large. */
    public static long clampedInteger(String text) {
        Long exact = parseInteger(text, 10);
        if (exact != null || !text.matches("[-+]?[0-9]+")) {
            return exact == null ? 0 : exact;
        }
        return text.startsWith("-") ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    public static @Nullable Double parseFloat(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        String unsigned = lower.startsWith("-") || lower.startsWith("+") ? lower.substring(1) : lower;
        if (unsigned.equals("inf") || unsigned.equals("infinity")) {
            return lower.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        if (lower.equals("nan")) {
            return Double.NaN;
        }
        // Java would also take surrounding blanks and a closing d or f.
        if (unsigned.isEmpty()
                || !isDigitOrPoint(unsigned.charAt(0))
                || !isDigitOrPoint(unsigned.charAt(unsigned.length() - 1))
                || !underscoresPartDigits(lower, unsigned.startsWith("0x") ? 16 : 10)) {
            return null;
        }
        try {
            double value = Double.parseDouble(lower.replace("_", ""));
            return Double.isInfinite(value) ? null : Double.valueOf(value);
        } catch (NumberFormatException malformed) {
            return null;
        }
    }

    private static boolean underscoresPartDigits(String text, int radix) {
        for (int i = text.indexOf('_'); i >= 0; i = text.indexOf('_', i + 1)) {
            boolean afterPrefix = radix != 10 && i > 1 && "bBoOxX".indexOf(text.charAt(i - 1)) >= 0;
            boolean afterDigit = afterPrefix || (i > 0 && isDigit(text.charAt(i - 1), radix));
            if (!afterDigit || i + 1 == text.length() || !isDigit(text.charAt(i + 1), radix)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isDigitOrPoint(char c) {
        return c == '.' || isDigit(c, 10);
    }

    public static boolean isDigit(char c, int radix) {
        return c < 0x80 && Character.digit(c, radix) >= 0;
    }
}
