package io.jenkins.plugins.berth.engine.format;

import java.math.BigInteger;
import java.time.YearMonth;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What unquoted text means to Helm's YAML library. */
final class YamlScalars {
    private static final int LONGEST_KEYWORD = 5;
    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?+(?:\\.\\d++|\\d++(?:\\.\\d*+)?+)(?:[eE][-+]?+\\d++)?+");
    private static final Pattern FRACTION = Pattern.compile("\\.\\d++(?:_\\d++)*+(?:[eE][-+]?+\\d++(?:_\\d++)*+)?+");
    private static final Pattern BASE_60 = Pattern.compile("[-+]?+\\d[\\d_]*+(?::(?:[0-5]\\d|\\d))++(?:\\.[\\d_]*+)?+");
    private static final String TIME = "(?:2[0-3]|[01]?\\d):[0-5]?\\d:[0-5]?\\d(?:[.,]\\d++)?";
    private static final Pattern TIMESTAMP = Pattern.compile("(\\d{4})-(1[0-2]|0?[1-9])-(\\d\\d?)(?: ++" + TIME
            + "|[Tt]" + TIME + "(?:Z|[-+](?:[01]\\d|2[0-4]):(?:[0-5]\\d|60)))?");

    private YamlScalars() {}

    /** Null, a Boolean, a Long, a Double, or the text itself. */
    static @Nullable Object resolve(String text) {
        return text.length() > LONGEST_KEYWORD
                ? numberOrText(text)
                : switch (text) {
                    case "", "~", "null", "Null", "NULL" -> null;
                    case "true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON" -> true;
                    case "false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF" -> false;
                    case ".nan", ".NaN", ".NAN" -> Double.NaN;
                    case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> Double.POSITIVE_INFINITY;
                    case "-.inf", "-.Inf", "-.INF" -> Double.NEGATIVE_INFINITY;
                    default -> numberOrText(text);
                };
    }

    private static Object numberOrText(String text) {
        Number number = null;
        if (text.charAt(0) == '.') {
            number = FRACTION.matcher(text).matches() ? decimal(text.replace("_", "")) : null;
        } else if (startsLikeNumber(text)) {
            String bare = text.replace("_", "");
            number = integer(bare);
            if (number == null && DECIMAL.matcher(bare).matches()) {
                number = decimal(bare);
            }
        }
        return number == null ? text : number;
    }

    /** Whether some YAML reader would take the text, unquoted, for something other than a string. */
    static boolean looksLikeAnotherType(String text) {
        return !(resolve(text) instanceof String)
                || (startsLikeNumber(text) && (BASE_60.matcher(text).matches() || isTimestamp(text)));
    }

    static String notFinite(double value) {
        return Double.isNaN(value) ? ".nan" : value > 0 ? ".inf" : "-.inf";
    }

    private static boolean startsLikeNumber(String text) {
        char first = text.charAt(0);
        return (first >= '0' && first <= '9') || first == '-' || first == '+';
    }

    private static boolean isTimestamp(String text) {
        Matcher date = TIMESTAMP.matcher(text);
        return date.matches()
                && YearMonth.of(Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2)))
                        .isValidDay(Integer.parseInt(date.group(3)));
    }

    private static @Nullable Double decimal(String text) {
        double value = Double.parseDouble(text);
        return Double.isInfinite(value) ? null : value;
    }

    /** Go's integer literals, within 64 bits: signed, or unsigned when written without a sign. */
    private static @Nullable Number integer(String text) {
        boolean negative = text.charAt(0) == '-';
        boolean signed = negative || text.charAt(0) == '+';
        int start = signed ? 1 : 0;
        int radix = 10;
        if (text.length() > start + 1 && text.charAt(start) == '0') {
            int prefix = "xXbBoO".indexOf(text.charAt(start + 1));
            radix = prefix < 0 || prefix > 3 ? 8 : prefix < 2 ? 16 : 2;
            start += prefix < 0 ? 1 : 2;
        }
        while (start < text.length() - 1 && text.charAt(start) == '0') {
            start++;
        }
        int digits = text.length() - start;
        if (digits == 0 || digits > Long.SIZE) {
            return null;
        }
        for (int i = start; i < text.length(); i++) {
            if (text.charAt(i) > 'f' || Character.digit(text.charAt(i), radix) < 0) {
                return null;
            }
        }
        if (digits < 16) {
            long size = Long.parseLong(text, start, text.length(), radix);
            return negative ? -size : size;
        }
        BigInteger value = new BigInteger((negative ? "-" : "") + text.substring(start), radix);
        if (value.bitLength() < Long.SIZE) {
            return value.longValue();
        }
        return !signed && value.bitLength() == Long.SIZE ? value.doubleValue() : null;
    }
}
