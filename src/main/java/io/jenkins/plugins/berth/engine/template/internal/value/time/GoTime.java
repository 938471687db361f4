package io.jenkins.plugins.berth.engine.template.internal.value.time;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.value.BuiltinObject;
import io.jenkins.plugins.berth.engine.template.internal.value.MethodCall;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Go's {@code time.Time}.
 *
 * @param givenZoneName the abbreviation it was parsed with, empty for a bare offset; null to ask the zone
 */
public record GoTime(ZonedDateTime time, @Nullable String givenZoneName) implements BuiltinObject {
    public static final String TYPE = "time.Time";
    public static final Instant ZERO = Instant.ofEpochSecond(-62_135_596_800L);

    public static GoTime at(Instant instant, ZoneId zone) {
        return new GoTime(instant.atZone(zone), null);
    }

    /** In nanoseconds, stopping at the ends of a duration's range. */
    public static long between(Instant from, Instant to) {
        try {
            return Duration.between(from, to).toNanos();
        } catch (ArithmeticException overflow) {
            return from.isBefore(to) ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
    }

    public GoTime plus(long nanos) {
        return new GoTime(time.plusNanos(nanos), givenZoneName);
    }

    String zoneName() {
        if (givenZoneName != null) {
            return givenZoneName;
        }
        ZoneId zone = time.getZone();
        if (zone.equals(ZoneOffset.UTC) || zone.getId().endsWith("UTC")) {
            return "UTC";
        }
        boolean summer = zone.getRules().isDaylightSavings(time.toInstant());
        return TimeZone.getTimeZone(zone).getDisplayName(summer, TimeZone.SHORT, Locale.US);
    }

    @Override
    public String typeName() {
        return TYPE;
    }

    @Override
    public String text() {
        return TimeLayout.format("2006-01-02 15:04:05.999999999 -0700 MST", this);
    }

    @Override
    public Object data() {
        return TimeLayout.format("2006-01-02T15:04:05.999999999Z07:00", this);
    }

    @Override
    public @Nullable String parameters(String method) {
        return switch (method) {
            case "Year", "Month", "Day", "Weekday", "YearDay", "Hour", "Minute", "Second", "Nanosecond" -> "";
            case "Unix", "UnixMilli", "UnixMicro", "UnixNano", "UTC", "Local", "IsZero", "String" -> "";
            case "Format" -> "string";
            case "Add", "Truncate", "Round" -> "duration";
            case "AddDate" -> "int, int, int";
            case "Sub", "After", "Before", "Equal", "Compare" -> "time";
            default -> null;
        };
    }

    @Override
    public Object invoke(String method, MethodCall call) {
        try {
            return answer(method, call);
        } catch (DateTimeException | ArithmeticException outOfRange) {
            throw new BerthException("the time is out of range", outOfRange);
        }
    }

    private Object answer(String method, MethodCall call) {
        return switch (method) {
            case "Year" -> time.getYear();
            case "Month" -> CalendarName.month(time);
            case "Day" -> time.getDayOfMonth();
            case "Weekday" -> CalendarName.weekday(time);
            case "YearDay" -> time.getDayOfYear();
            case "Hour" -> time.getHour();
            case "Minute" -> time.getMinute();
            case "Second" -> time.getSecond();
            case "Nanosecond" -> time.getNano();
            case "Unix" -> sinceEpoch(1);
            case "UnixMilli" -> sinceEpoch(1_000);
            case "UnixMicro" -> sinceEpoch(1_000_000);
            case "UnixNano" -> sinceEpoch(DurationObject.SECOND);
            case "UTC" -> at(time.toInstant(), ZoneOffset.UTC);
            case "Local" -> at(time.toInstant(), call.localZone().get());
            case "IsZero" -> time.toInstant().equals(ZERO);
            case "String" -> text();
            case "Format" -> TimeLayout.format(call.string(0), this);
            case "Add" -> plus(call.integer(0));
            case "Truncate" -> truncate(call.integer(0));
            case "Round" -> plus(Math.max(call.integer(0), 0) / 2).truncate(call.integer(0));
            case "AddDate" -> plusDate(call.integer(0), call.integer(1), call.integer(2));
            default -> compare(method, between(((GoTime) call.present(0)).time.toInstant(), time.toInstant()));
        };
    }

    private long sinceEpoch(long perSecond) {
        return time.toEpochSecond() * perSecond + time.getNano() / (DurationObject.SECOND / perSecond);
    }

    private GoTime truncate(long unit) {
        BigInteger sinceZero = BigInteger.valueOf(time.toEpochSecond() - ZERO.getEpochSecond())
                .multiply(BigInteger.valueOf(DurationObject.SECOND))
                .add(BigInteger.valueOf(time.getNano()));
        return unit <= 0 ? this : plus(-sinceZero.mod(BigInteger.valueOf(unit)).longValue());
    }

    /** Overflows into the next month, where Java would stop at the last day. */
    private GoTime plusDate(long years, long months, long days) {
        ZonedDateTime month = time.withDayOfMonth(1).plusYears(years).plusMonths(months);
        return new GoTime(month.plusDays(time.getDayOfMonth() - 1 + days), givenZoneName);
    }

    private static Object compare(String method, long later) {
        return switch (method) {
            case "After" -> later > 0;
            case "Before" -> later < 0;
            case "Equal" -> later == 0;
            case "Compare" -> Long.signum(later);
            default -> new DurationObject(later);
        };
    }
}
