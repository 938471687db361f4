package io.jenkins.plugins.berth.engine.template.internal.value.time;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a time by a Go layout. */
public final class TimeParser {
    private final String text;
    private int position;
    private int year;
    private int month = -1;
    private int day = -1;
    private int dayOfYear = -1;
    private int hour;
    private int minute;
    private int second;
    private int nanos;
    private String halfOfDay = "";
    private @Nullable ZoneOffset offset;
    private String zoneName = "";

    private TimeParser(String text) {
        this.text = text;
    }

    /** Null if the text does not fit the layout. */
    public static @Nullable GoTime parse(String layout, String text, ZoneId local) {
        try {
            return new TimeParser(text).read(layout, local);
        } catch (DateTimeException mismatch) {
            return null;
        }
    }

    private GoTime read(String layout, ZoneId local) {
        Matcher parts = TimeLayout.PART.matcher(layout);
        int from = 0;
        while (parts.find()) {
            literal(layout.substring(from, parts.start()));
            from = parts.end();
            part(parts.group());
            if (parts.group().matches("0?5") && !layout.substring(from).matches("(?s)[.,](0++|9++)(?![0-9]).*")) {
                fraction("(?:[.,][0-9]+)?");
            }
        }
        literal(layout.substring(from));
        require(position == text.length());
        return zoned(localTime(), local);
    }

    /** A run of spaces matches any run of spaces. */
    private void literal(String expected) {
        for (int i = 0; i < expected.length(); i++) {
            if (expected.charAt(i) != ' ') {
                require(position < text.length() && text.charAt(position++) == expected.charAt(i));
            } else if (i == 0 || expected.charAt(i - 1) != ' ') {
                take(" +|\\z");
            }
        }
    }

    private void part(String part) {
        switch (part) {
            case "January", "Jan" -> month = name(CalendarName.MONTHS, part) + 1;
            case "Monday", "Mon" -> name(CalendarName.WEEKDAYS, part);
            case "2006" -> year = number("[0-9]{4}");
            case "06" -> year = (number("[0-9]{2}") + 31) % 100 + 1969;
            case "1", "01" -> month = twoDigits(part);
            case "2", "02", "_2" -> day = twoDigits(part);
            case "002" -> dayOfYear = number("[0-9]{3}");
            case "__2" -> dayOfYear = number(" {0,2}[0-9]{1,3}");
            case "15" -> hour = twoDigits(part);
            case "3", "03" -> {
                hour = twoDigits(part);
                require(hour <= 12);
            }
            case "4", "04" -> minute = twoDigits(part);
            case "5", "05" -> second = twoDigits(part);
            case "PM" -> halfOfDay = take("[AP]M");
            case "pm" -> halfOfDay = take("[ap]m").toUpperCase(Locale.ROOT);
            case "MST" -> zoneName = take("UTC|ChST|MeST|GMT|WITA|[A-Z]{3,4}T(?![A-Z])|[A-Z]{3}(?![A-Z])|[-+][0-9]{2}");
            default -> {
                if (TimeLayout.isOffset(part)) {
                    offset(part);
                } else {
                    fraction(part.endsWith("9") ? "(?:[.,][0-9]+)?" : "[.,][0-9]{" + (part.length() - 1) + "}");
                }
            }
        }
    }

    private void offset(String part) {
        String given = take(
                (part.startsWith("Z") ? "Z|" : "") + "[-+]" + part.substring(1).replaceAll("[07]", "[0-9]"));
        offset = ZoneOffset.of(given);
        zoneName = given.equals("Z") ? "UTC" : zoneName;
    }

    private void fraction(String expression) {
        String given = take(expression);
        nanos = given.isEmpty() ? nanos : Integer.parseInt((given + "00000000").substring(1, 10));
    }

    private int name(List<String> names, String part) {
        for (int i = 0; i < names.size(); i++) {
            int length = part.length() == 3 ? 3 : names.get(i).length();
            if (text.regionMatches(true, position, names.get(i), 0, length)) {
                position += length;
                return i;
            }
        }
        throw new DateTimeException("no such name");
    }

    private int twoDigits(String part) {
        return number(part.startsWith("0") ? "[0-9]{2}" : part.startsWith("_") ? " ?[0-9]{1,2}" : "[0-9]{1,2}");
    }

    private int number(String expression) {
        return Integer.parseInt(take(expression).strip());
    }

    private String take(String expression) {
        Matcher matcher = Pattern.compile(expression).matcher(text).region(position, text.length());
        require(matcher.lookingAt());
        position = matcher.end();
        return matcher.group();
    }

    private LocalDateTime localTime() {
        LocalDate date = dayOfYear >= 0
                ? LocalDate.ofYearDay(year, dayOfYear)
                : LocalDate.of(year, month < 0 ? 1 : month, day < 0 ? 1 : day);
        require((month < 0 || month == date.getMonthValue()) && (day < 0 || day == date.getDayOfMonth()));
        int shift = halfOfDay.equals("PM") && hour < 12 ? 12 : halfOfDay.equals("AM") && hour == 12 ? -12 : 0;
        return date.atTime(hour + shift, minute, second, nanos);
    }

    /** An offset or abbreviation that fits the local zone means that zone. An unknown abbreviation means UTC. */
    private GoTime zoned(LocalDateTime time, ZoneId local) {
        if (zoneName.equals("UTC")) {
            return new GoTime(time.atZone(ZoneOffset.UTC), null);
        }
        GoTime here = new GoTime(time.atZone(local), null);
        boolean fits = (offset == null || offset.equals(here.time().getOffset()))
                && (zoneName.isEmpty() || zoneName.equals(here.zoneName()));
        return fits ? here : new GoTime(time.atZone(offset == null ? ZoneOffset.UTC : offset), zoneName);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new DateTimeException("the text does not fit the layout");
        }
    }
}
