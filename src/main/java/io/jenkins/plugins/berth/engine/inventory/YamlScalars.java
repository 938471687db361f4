package io.jenkins.plugins.berth.engine.inventory;

import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that Ansible gives to unquoted YAML: YAML 1.1, where {@code no} is false and {@code 0644} is 420. */
final class YamlScalars {
    private static final Set<String> NULL = Set.of("", "~", "null", "Null", "NULL");
    private static final Set<String> TRUE = Set.of("yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON");
    private static final Set<String> FALSE = Set.of("no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF");
    private static final String SIXTIETHS = "(?::[0-5]?\\d)++";
    private static final Pattern INTEGER = Pattern.compile(
            "[-+]?(?:0b_*[01][01_]*|0x_*\\p{XDigit}[\\p{XDigit}_]*|0[0-7_]*|[1-9][\\d_]*(?:" + SIXTIETHS + ")?)");
    private static final Pattern DECIMAL = Pattern.compile(
            "(?:[-+]?\\d[\\d_]*\\.|\\.\\d)[\\d_]*(?:[eE][-+]\\d+)?" + "|[-+]?\\d[\\d_]*" + SIXTIETHS + "\\.[\\d_]*");
    private static final Pattern INFINITY = Pattern.compile("[-+]?\\.(?:inf|Inf|INF)");
    private static final int LONGEST_NUMBER = 1000;

    private YamlScalars() {}

    static @Nullable Object typed(String text) {
        if (NULL.contains(text)) {
            return null;
        }
        if (TRUE.contains(text) || FALSE.contains(text)) {
            return TRUE.contains(text);
        }
        if ("+-.0123456789".indexOf(text.charAt(0)) < 0 || text.length() > LONGEST_NUMBER) {
            return text;
        }
        boolean negative = text.startsWith("-");
        String digits = text.substring(negative || text.startsWith("+") ? 1 : 0).replace("_", "");
        if (INTEGER.matcher(text).matches()) {
            return narrowed(negative ? integer(digits).negate() : integer(digits));
        }
        if (DECIMAL.matcher(text).matches()) {
            return negative ? -decimal(digits) : decimal(digits);
        }
        if (INFINITY.matcher(text).matches()) {
            return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return List.of(".nan", ".NaN", ".NAN").contains(text) ? (Object) Double.NaN : text;
    }

    /** Python's integers have no bound. */
    static Number narrowed(BigInteger number) {
        return number.bitLength() < Long.SIZE ? (Number) number.longValue() : number;
    }

    private static BigInteger integer(String digits) {
        if (digits.startsWith("0b") || digits.startsWith("0x")) {
            return new BigInteger(digits.substring(2), digits.charAt(1) == 'b' ? 2 : 16);
        }
        if (digits.startsWith("0")) {
            return new BigInteger(digits, 8);
        }
        BigInteger sum = BigInteger.ZERO;
        for (String part : digits.split(":", -1)) {
            sum = sum.multiply(BigInteger.valueOf(60)).add(new BigInteger(part));
        }
        return sum;
    }

    private static double decimal(String digits) {
        double sum = 0;
        for (String part : digits.split(":", -1)) {
            sum = sum * 60 + Double.parseDouble(part);
        }
        return sum;
    }
}
