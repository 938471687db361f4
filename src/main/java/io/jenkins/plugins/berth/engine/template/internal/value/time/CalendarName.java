package io.jenkins.plugins.berth.engine.template.internal.value.time;

import io.jenkins.plugins.berth.engine.template.internal.value.BuiltinObject;
import io.jenkins.plugins.berth.engine.template.internal.value.GoInteger;
import io.jenkins.plugins.berth.engine.template.internal.value.MethodCall;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Go's {@code time.Month} and {@code time.Weekday}: integers that print as names. */
final class CalendarName extends GoInteger implements BuiltinObject {
    static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final List<String> WEEKDAYS =
            List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");

    private static final long serialVersionUID = 1L;

    private final String name;

    private CalendarName(String type, int value, String name) {
        super(type, value);
        this.name = name;
    }

    static CalendarName month(ZonedDateTime time) {
        return new CalendarName("time.Month", time.getMonthValue(), MONTHS.get(time.getMonthValue() - 1));
    }

    static CalendarName weekday(ZonedDateTime time) {
        int day = time.getDayOfWeek().getValue() % 7;
        return new CalendarName("time.Weekday", day, WEEKDAYS.get(day));
    }

    @Override
    public String kind() {
        return "int";
    }

    @Override
    public String typeName() {
        return type;
    }

    @Override
    public String text() {
        return name;
    }

    @Override
    public @Nullable String parameters(String method) {
        return method.equals("String") ? "" : null;
    }

    @Override
    public Object invoke(String method, MethodCall call) {
        return name;
    }
}
