package io.jenkins.plugins.berth.engine.template.internal.value.text;

import io.jenkins.plugins.berth.engine.format.GoFloat;
import io.jenkins.plugins.berth.engine.template.internal.value.GoInteger;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One directive of a {@code printf} format, and how it lays out scalars. */
final class PrintfVerb {
    int letter = 'v';
    int width;
    int precision = -1;
    boolean minus;
    boolean plus;
    boolean sharp;
    boolean space;
    boolean zero;

    /** {@code %#v}. */
    boolean goSyntax;

    /** {@code %+v}. */
    boolean fieldNames;

    String pad(String text) {
        return pad(text, zero ? "0" : " ");
    }

    private String pad(String text, String filler) {
        int missing = width == 0 ? 0 : width - text.codePointCount(0, text.length());
        if (missing <= 0) {
            return text;
        }
        return minus ? text + " ".repeat(missing) : filler.repeat(missing) + text;
    }

    /** Like its siblings, null if the letter does not apply to the type. */
    @Nullable
    String string(String text, int as) {
        return switch (as) {
            case 's' -> pad(truncate(text));
            case 'v' -> string(text, goSyntax ? 'q' : 's');
            case 'q' -> pad(quote(truncate(text)));
            case 'x', 'X' -> pad(hex(ByteStrings.encode(text), as));
            default -> null;
        };
    }

    private String truncate(String text) {
        return precision < 0 || precision >= text.codePointCount(0, text.length())
                ? text
                : text.substring(0, text.offsetByCodePoints(0, precision));
    }

    private String quote(String text) {
        return sharp && Quoting.canBackquote(text) ? '`' + text + '`' : Quoting.quote(text, '"', highestUnescaped());
    }

    private int highestUnescaped() {
        return plus ? 0x7f : Character.MAX_CODE_POINT;
    }

    private String hex(byte[] bytes, int as) {
        int length = precision < 0 ? bytes.length : Math.min(precision, bytes.length);
        String prefix = sharp && length > 0 ? "0x" : "";
        String digits = HexFormat.ofDelimiter(space ? " " + prefix : "").formatHex(bytes, 0, length);
        return inCaseOf(as, prefix + digits);
    }

    private static String inCaseOf(int as, String text) {
        return Character.isUpperCase(as) ? text.toUpperCase(Locale.ROOT) : text;
    }

    @Nullable
    String integer(Number number, int as) {
        long value = number.longValue();
        String rune = Character.toString(ByteStrings.isRune(value) ? (int) value : ByteStrings.REPLACEMENT);
        return switch (as) {
            case 'v' ->
                goSyntax && GoInteger.isUnsigned(number) ? digits(number, 16, "0x", as) : digits(number, 10, "", as);
            case 'd' -> digits(number, 10, "", as);
            case 'b' -> digits(number, 2, sharp ? "0b" : "", as);
            case 'o' -> digits(number, 8, "", as);
            case 'O' -> digits(number, 8, "0o", 'o');
            case 'x', 'X' -> digits(number, 16, sharp ? "0x" : "", as);
            case 'c' -> pad(rune);
            case 'q' -> pad(Quoting.quote(rune, '\'', highestUnescaped()));
            case 'U' -> {
                boolean shown = sharp && ByteStrings.isRune(value) && Quoting.isPrintable((int) value);
                String code = zeroFill(inCaseOf(as, Long.toHexString(value)), Math.max(precision, 4));
                yield pad("U+" + code + (shown ? " '" + rune + "'" : ""), " ");
            }
            default -> null;
        };
    }

    private String digits(Number number, int radix, String prefix, int as) {
        long value = number.longValue();
        if (precision == 0 && value == 0) {
            return pad("", " ");
        }
        boolean negative = value < 0 && !GoInteger.isUnsigned(number);
        String sign = negative ? "-" : positiveSign();
        int least = precision < 0 && zero && !minus ? width - sign.length() : precision;
        String digits = zeroFill(Long.toUnsignedString(negative ? -value : value, radix), least);
        String octalMark = radix == 8 && sharp && !digits.startsWith("0") ? "0" : "";
        return pad(sign + inCaseOf(as, prefix + octalMark + digits), " ");
    }

    private String positiveSign() {
        return plus ? "+" : space ? " " : "";
    }

    private static String zeroFill(String digits, int length) {
        return digits.length() >= length ? digits : "0".repeat(length - digits.length()) + digits;
    }

    @Nullable
    String real(double value, int as) {
        if ("veEfFgGbxX".indexOf(as) < 0) {
            return null;
        }
        if (Double.isNaN(value)) {
            return pad(positiveSign() + "NaN", " ");
        }
        boolean negative = Double.doubleToRawLongBits(value) < 0;
        if (Double.isInfinite(value)) {
            return pad((negative ? "-" : space && !plus ? " " : "+") + "Inf", " ");
        }
        String sign = negative ? "-" : positiveSign();
        char form = as == 'v' ? 'g' : (char) Character.toLowerCase(as);
        String digits = inCaseOf(as, magnitude(Math.abs(value), form));
        return zero && !minus ? sign + zeroFill(digits, width - sign.length()) : pad(sign + digits);
    }

    private String magnitude(double size, char form) {
        if (form == 'b') {
            int exponent = Math.max(Math.getExponent(size), Double.MIN_EXPONENT) - 52;
            return (long) Math.scalb(size, -exponent) + (exponent < 0 ? "p" : "p+") + exponent;
        }
        String text = form == 'x'
                ? hexadecimal(size)
                : GoFloat.format(size, form, precision < 0 && form != 'g' ? 6 : precision);
        return sharp ? keepingZeros(text, form) : text;
    }

    private String hexadecimal(double size) {
        int exponent = size == 0 ? 0 : Math.getExponent(size * (size < 1 ? 0x1p64 : 1)) - (size < 1 ? 64 : 0);
        double mantissa = Math.scalb(size, -exponent);
        if (precision >= 0 && precision < 13) {
            mantissa = Math.scalb(Math.rint(Math.scalb(mantissa, 4 * precision)), -4 * precision);
        }
        exponent += mantissa == 2 ? 1 : 0;
        String java = Double.toHexString(mantissa);
        String fraction = java.substring(4, java.indexOf('p')).replaceFirst("^0$", "");
        fraction += "0".repeat(Math.max(0, precision - fraction.length()));
        return java.substring(0, 3)
                + (fraction.isEmpty() ? "" : "." + fraction)
                + (exponent < 0 ? "p-" : "p+")
                + zeroFill(Integer.toString(Math.abs(exponent)), 2);
    }

    /** The sharp flag keeps the point, and for {@code %g} the trailing zeros. */
    private String keepingZeros(String text, char form) {
        int tail = text.indexOf(form == 'x' ? 'p' : 'e');
        String head = tail < 0 ? text : text.substring(0, tail);
        int significant = head.equals("0")
                ? 1
                : head.replace(".", "").replaceFirst("^0+", "").length();
        int wanted = form == 'g' || (form == 'x' && letter != 'X') ? (precision < 0 ? 6 : precision) : 0;
        return head
                + (head.contains(".") ? "" : ".")
                + "0".repeat(Math.max(0, wanted - significant))
                + text.substring(head.length());
    }
}
