package io.jenkins.plugins.berth.engine.format;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Floating-point numbers as Go's {@code strconv.FormatFloat} prints them. */
public final class GoFloat {
    private static final int DEFAULT_EXPONENT_THRESHOLD = 6;

    private GoFloat() {}

    /** The form of {@code %v}, which a template prints: 0.5, 100000, 1e+06. */
    public static String shortest(double value) {
        return format(value, 'g', -1);
    }

    /**
     * Formats with the verb {@code e}, {@code f} or {@code g}. A negative precision takes the fewest digits that read
     * back as the same number.
     */
    public static String format(double value, char verb, int precision) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
        }
        double size = Math.abs(value);
        String digits = precision < 0 ? layOut(fewestDigits(size), verb) : rounded(size, verb, precision);
        return Double.doubleToRawLongBits(value) < 0 ? "-" + digits : digits;
    }

    static String shortestOfFloat32(float value) {
        return shortest(Float.isFinite(value) ? Double.parseDouble(NumberOutput.toString(value, true)) : value);
    }

    private static BigDecimal fewestDigits(double size) {
        if (size < 1e15 && size == Math.rint(size)) {
            return BigDecimal.valueOf((long) size).stripTrailingZeros();
        }
        // Double.toString gives too many digits for some numbers before Java 19, and Jackson never gives just one.
        BigDecimal digits = new BigDecimal(NumberOutput.toString(size, true)).stripTrailingZeros();
        if (size < Double.MIN_NORMAL) {
            BigDecimal single = digits.round(new MathContext(1));
            return single.doubleValue() == size ? single : digits;
        }
        return digits;
    }

    private static String layOut(BigDecimal digits, char verb) {
        boolean plain = verb == 'f' || (verb == 'g' && fitsPlain(digits, DEFAULT_EXPONENT_THRESHOLD));
        return plain ? digits.toPlainString() : scientific(digits, digits.precision() - 1);
    }

    private static String rounded(double size, char verb, int precision) {
        BigDecimal exact = new BigDecimal(size);
        if (verb == 'f') {
            return exact.setScale(precision, RoundingMode.HALF_EVEN).toPlainString();
        }
        int significant = verb == 'e' ? precision + 1 : Math.max(precision, 1);
        BigDecimal digits = exact.round(new MathContext(significant, RoundingMode.HALF_EVEN))
                .stripTrailingZeros();
        if (verb == 'e') {
            return scientific(digits, precision);
        }
        return fitsPlain(digits, significant) ? digits.toPlainString() : scientific(digits, digits.precision() - 1);
    }

    private static boolean fitsPlain(BigDecimal digits, int threshold) {
        return exponent(digits) >= -4 && exponent(digits) < threshold;
    }

    private static int exponent(BigDecimal digits) {
        return digits.precision() - digits.scale() - 1;
    }

    private static String scientific(BigDecimal digits, int decimals) {
        int exponent = exponent(digits);
        return digits.scaleByPowerOfTen(-exponent)
                        .setScale(decimals, RoundingMode.UNNECESSARY)
                        .toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }
}
