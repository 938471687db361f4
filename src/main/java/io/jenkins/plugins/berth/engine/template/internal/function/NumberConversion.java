package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.template.internal.value.text.NumberText;
import io.jenkins.plugins.berth.engine.template.internal.value.time.DurationObject;
import org.jspecify.annotations.Nullable;

/** Sprig's forgiving conversions to numbers: what does not convert is zero. */
final class NumberConversion {
    private NumberConversion() {}

    static long toInteger(@Nullable Object value) {
        if (value instanceof Double number) {
            // Out of range, Go gives what the processor gives; this is amd64's answer.
            return Math.abs(number) < 0x1p63 ? number.longValue() : Long.MIN_VALUE;
        }
        if (value instanceof String text) {
            return orZero(NumberText.parseInteger(withoutZeroDecimals(text), 0));
        }
        if (value instanceof Number number && !(value instanceof DurationObject)) {
            return number.longValue();
        }
        return value instanceof Boolean bool && bool ? 1 : 0;
    }

    static double toFloat(@Nullable Object value) {
        if (value instanceof String text) {
            Double number = NumberText.parseFloat(text);
            return number == null ? 0 : number;
        }
        return value instanceof Number number && !(value instanceof DurationObject)
                ? number.doubleValue()
                : (double) toInteger(value);
    }

    static long orZero(@Nullable Long number) {
        return number == null ? 0 : number;
    }

    private static String withoutZeroDecimals(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == '0') {
            end--;
        }
        return end > 0 && end < text.length() && text.charAt(end - 1) == '.' ? text.substring(0, end - 1) : text;
    }
}
