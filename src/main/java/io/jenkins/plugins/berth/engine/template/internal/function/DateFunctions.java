package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.eval.Evaluation;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.text.NumberText;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;
import io.jenkins.plugins.berth.engine.template.internal.value.time.DurationObject;
import io.jenkins.plugins.berth.engine.template.internal.value.time.GoTime;
import io.jenkins.plugins.berth.engine.template.internal.value.time.TimeLayout;
import io.jenkins.plugins.berth.engine.template.internal.value.time.TimeParser;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Times and durations. Layouts are Go's: they spell out {@code Mon Jan 2 15:04:05 MST 2006}. */
enum DateFunctions implements Builtin {
    NOW("now()"),
    DATE("date(string, any)"),
    DATE_IN_ZONE("dateInZone|date_in_zone(string, any, string)"),
    HTML_DATE("htmlDate(any)"),
    HTML_DATE_IN_ZONE("htmlDateInZone(any, string)"),
    DATE_MODIFY("dateModify|date_modify(string, time)"),
    MUST_DATE_MODIFY("mustDateModify|must_date_modify(string, time)"),
    TO_DATE("toDate(string, string)"),
    MUST_TO_DATE("mustToDate(string, string)"),
    UNIX_EPOCH("unixEpoch(time)"),
    AGO("ago(any)"),
    DURATION("duration(any)"),
    DURATION_ROUND("durationRound(any)");

    private static final String HTML_LAYOUT = "2006-01-02";

    private final String declaration;

    DateFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Arguments call) {
        try {
            return compute(call, call.evaluation());
        } catch (DateTimeException outOfRange) {
            throw new BerthException("the time is out of range", outOfRange);
        }
    }

    private Object compute(Arguments call, Evaluation evaluation) {
        return switch (this) {
            case NOW -> GoTime.at(evaluation.now(), evaluation.zone());
            case DATE -> format(call.string(0), call.value(1), "Local", evaluation);
            case DATE_IN_ZONE -> format(call.string(0), call.value(1), call.string(2), evaluation);
            case HTML_DATE -> format(HTML_LAYOUT, call.value(0), "Local", evaluation);
            case HTML_DATE_IN_ZONE -> format(HTML_LAYOUT, call.value(0), call.string(1), evaluation);
            case DATE_MODIFY, MUST_DATE_MODIFY -> {
                Long nanos = DurationObject.parse(call.string(0));
                if (nanos == null && this == MUST_DATE_MODIFY) {
                    throw new BerthException("time: invalid duration " + Quoting.quote(call.string(0)));
                }
                yield ((GoTime) call.present(1)).plus(NumberConversion.orZero(nanos));
            }
            case TO_DATE, MUST_TO_DATE -> parse(call.string(0), call.string(1), evaluation.zone());
            case UNIX_EPOCH -> Long.toString(((GoTime) call.present(0)).time().toEpochSecond());
            case AGO -> {
                long nanos = GoTime.between(instant(call.value(0), evaluation), evaluation.now());
                yield DurationObject.format(DurationObject.round(nanos, DurationObject.SECOND));
            }
            case DURATION -> {
                Object seconds = call.value(0);
                long count = seconds instanceof String text
                        ? NumberText.clampedInteger(text)
                        : seconds instanceof Long number ? number : 0;
                yield DurationObject.format(count * DurationObject.SECOND);
            }
            case DURATION_ROUND -> largestUnit(nanos(call.value(0), evaluation));
        };
    }

    private static String format(String layout, @Nullable Object time, String zone, Evaluation evaluation) {
        // Java lists none of these as a zone, and knows them only as offsets without a name.
        if (List.of("EST", "MST", "HST").contains(zone)) {
            ZoneId fixed = ZoneId.of(zone, ZoneId.SHORT_IDS);
            return TimeLayout.format(
                    layout, new GoTime(instant(time, evaluation).atZone(fixed), zone));
        }
        return TimeLayout.format(layout, GoTime.at(instant(time, evaluation), zone(zone, evaluation)));
    }

    /** Anything but a time or an int of seconds means now, even the float64 of a values file. */
    private static Instant instant(@Nullable Object value, Evaluation evaluation) {
        if (value instanceof GoTime time) {
            return time.time().toInstant();
        }
        return value instanceof Number seconds
                        && (value instanceof Long || GoTypes.name(value).equals("int"))
                ? Instant.ofEpochSecond(seconds.longValue())
                : evaluation.now();
    }

    private static ZoneId zone(String name, Evaluation evaluation) {
        if (name.equals("Local")) {
            return evaluation.zone();
        }
        boolean known = !name.equals("UTC") && ZoneId.getAvailableZoneIds().contains(name);
        return known ? ZoneId.of(name) : ZoneOffset.UTC;
    }

    private GoTime parse(String layout, String text, ZoneId zone) {
        GoTime time = TimeParser.parse(layout, text, zone);
        if (time == null && this == MUST_TO_DATE) {
            throw new BerthException("cannot parse time " + Quoting.quote(text) + " as " + Quoting.quote(layout));
        }
        return time == null ? GoTime.at(GoTime.ZERO, ZoneOffset.UTC) : time;
    }

    private static long nanos(@Nullable Object value, Evaluation evaluation) {
        if (value instanceof GoTime time) {
            return GoTime.between(time.time().toInstant(), evaluation.now());
        }
        if (value instanceof String text) {
            return NumberConversion.orZero(DurationObject.parse(text));
        }
        return value instanceof Long number ? number : 0;
    }

    private static String largestUnit(long nanos) {
        String[] names = {"y", "mo", "d", "h", "m", "s"};
        long[] seconds = {365 * 86_400, 30 * 86_400, 86_400, 3_600, 60, 1};
        for (int i = 0; i < names.length; i++) {
            long unit = seconds[i] * DurationObject.SECOND;
            if (nanos > unit || nanos < -unit) {
                return Math.abs(nanos / unit) + names[i];
            }
        }
        return "0s";
    }
}
