package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.template.GoValues;
import java.time.Instant;
import java.time.ZoneId;

/** Times in Helm's formats, in the local zone. */
final class Times {
    static final String FULL = "2006-01-02 15:04:05.999999999 -0700 MST";

    private Times() {}

    static String brief(Instant time) {
        return inLayout("Mon Jan _2 15:04:05 2006", time);
    }

    static String iso(Instant time) {
        return inLayout("2006-01-02T15:04:05.999999999Z07:00", time);
    }

    static String inLayout(String goLayout, Instant time) {
        return GoValues.formatTime(time.atZone(ZoneId.systemDefault()), goLayout);
    }
}
