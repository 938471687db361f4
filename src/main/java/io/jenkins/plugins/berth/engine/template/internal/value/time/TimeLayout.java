package io.jenkins.plugins.berth.engine.template.internal.value.time;

import java.time.ZonedDateTime;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Formats a time by a Go layout. */
public final class TimeLayout {
    /** The parts of the reference time. All else in a layout is literal. */
    static final Pattern PART = Pattern.compile("January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|2006|002|0[1-6]|15|__2"
            + "|_2(?!006)|[1-5]|PM|pm|[-Z]07(?:0000|:00:00|00|:00)?|[.,](?:0++|9++)(?![0-9])");

    private TimeLayout() {}

    public static String format(String layout, GoTime time) {
        return PART.matcher(layout)
                .replaceAll((MatchResult part) -> Matcher.quoteReplacement(part(part.group(), time)));
    }

    private static String part(String part, GoTime goTime) {
        ZonedDateTime time = goTime.time();
        int clockHour = (time.getHour() + 11) % 12 + 1;
        return switch (part) {
            case "January" -> CalendarName.month(time).text();
            case "Jan" -> CalendarName.month(time).text().substring(0, 3);
            case "Monday" -> CalendarName.weekday(time).text();
            case "Mon" -> CalendarName.weekday(time).text().substring(0, 3);
            case "2006" -> (time.getYear() < 0 ? "-" : "") + fill(Math.abs(time.getYear()), part);
            case "06" -> fill(Math.max(time.getYear(), 0) % 100, part);
            case "1", "01" -> fill(time.getMonthValue(), part);
            case "2", "02", "_2" -> fill(time.getDayOfMonth(), part);
            case "002", "__2" -> fill(time.getDayOfYear(), part);
            case "15" -> fill(time.getHour(), part);
            case "3", "03" -> fill(clockHour, part);
            case "4", "04" -> fill(time.getMinute(), part);
            case "5", "05" -> fill(time.getSecond(), part);
            case "PM" -> time.getHour() < 12 ? "AM" : "PM";
            case "pm" -> time.getHour() < 12 ? "am" : "pm";
            case "MST" -> goTime.zoneName().isEmpty() ? offset("-0700", time) : goTime.zoneName();
            default -> isOffset(part) ? offset(part, time) : fraction(part, time.getNano());
        };
    }

    static boolean isOffset(String part) {
        return part.startsWith("07", 1);
    }

    /** As wide as its model, filled with zeros or, for a model with an underscore, spaces. */
    private static String fill(int number, String model) {
        String digits = Integer.toString(number);
        return (model.startsWith("_") ? " " : "0").repeat(Math.max(0, model.length() - digits.length())) + digits;
    }

    private static String offset(String part, ZonedDateTime time) {
        int seconds = time.getOffset().getTotalSeconds();
        if (seconds == 0 && part.startsWith("Z")) {
            return "Z";
        }
        int size = Math.abs(seconds);
        String separator = part.contains(":") ? ":" : "";
        String full = (seconds < 0 ? "-" : "+")
                + String.join(separator, fill(size / 3_600, "00"), fill(size / 60 % 60, "00"), fill(size % 60, "00"));
        return full.substring(0, part.length());
    }

    private static String fraction(String part, int nanos) {
        String digits = fill(nanos, "000000000").substring(0, Math.min(9, part.length() - 1));
        String kept = part.endsWith("9") ? digits.replaceFirst("0+$", "") : digits;
        return kept.isEmpty() ? "" : part.charAt(0) + kept;
    }
}
