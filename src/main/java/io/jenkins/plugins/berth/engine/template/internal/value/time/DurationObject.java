package io.jenkins.plugins.berth.engine.template.internal.value.time;

import io.jenkins.plugins.berth.engine.format.GoDuration;
import io.jenkins.plugins.berth.engine.template.internal.value.BuiltinObject;
import io.jenkins.plugins.berth.engine.template.internal.value.GoInteger;
import io.jenkins.plugins.berth.engine.template.internal.value.MethodCall;
import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Go's {@code time.Duration}: nanoseconds, written like {@code 1h30m}. */
public final class DurationObject extends GoInteger implements BuiltinObject {
    public static final String TYPE = "time.Duration";
    public static final long SECOND = 1_000_000_000L;

    private static final long serialVersionUID = 1L;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;

    DurationObject(long nanos) {
        super(TYPE, nanos);
    }

    /** Null if the text is not a duration. */
    public static @Nullable Long parse(String text) {
        return GoDuration.tryParse(text).map(Duration::toNanos).orElse(null);
    }

    public static String format(long nanos) {
        String sign = nanos < 0 ? "-" : "";
        long rest = Math.abs(nanos % MINUTE);
        if (nanos != 0 && nanos / SECOND == 0) {
            int scale = rest < 1_000 ? 0 : rest < 1_000_000 ? 3 : 6;
            return sign + decimal(rest, scale) + (scale == 0 ? "ns" : scale == 3 ? "\u00b5s" : "ms");
        }
        long minutes = Math.abs(nanos / MINUTE);
        return sign + (minutes >= 60 ? minutes / 60 + "h" : "") + (minutes > 0 ? minutes % 60 + "m" : "")
                + decimal(rest, 9) + "s";
    }

    private static String decimal(long unscaled, int scale) {
        return BigDecimal.valueOf(unscaled, scale).stripTrailingZeros().toPlainString();
    }

    /** To the nearest multiple, halves away from zero, stopping at the ends of the range. */
    public static long round(long nanos, long unit) {
        if (unit <= 0) {
            return nanos;
        }
        long rest = nanos % unit;
        long rounded = nanos - rest + (Math.abs(rest) >= unit - Math.abs(rest) ? Long.signum(nanos) * unit : 0);
        if (rounded != 0 && Long.signum(rounded) != Long.signum(nanos)) {
            return nanos < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return rounded;
    }

    @Override
    public GoInteger with(long other) {
        return new DurationObject(other);
    }

    @Override
    public String kind() {
        return "int64";
    }

    @Override
    public String typeName() {
        return TYPE;
    }

    @Override
    public String text() {
        return format(value);
    }

    @Override
    public @Nullable String parameters(String method) {
        return switch (method) {
            case "Hours", "Minutes", "Seconds", "Milliseconds", "Microseconds", "Nanoseconds", "String" -> "";
            case "Round", "Truncate" -> "duration";
            default -> null;
        };
    }

    @Override
    public Object invoke(String method, MethodCall call) {
        return switch (method) {
            case "Hours" -> in(HOUR);
            case "Minutes" -> in(MINUTE);
            case "Seconds" -> in(SECOND);
            case "Milliseconds" -> value / 1_000_000;
            case "Microseconds" -> value / 1_000;
            case "Nanoseconds" -> value;
            case "Round" -> with(round(value, call.integer(0)));
            case "Truncate" -> with(call.integer(0) <= 0 ? value : value - value % call.integer(0));
            default -> text();
        };
    }

    private double in(long unit) {
        long whole = value / unit;
        return (double) whole + (double) (value % unit) / (double) unit;
    }
}
