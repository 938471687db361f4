package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.GoDuration;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;

/** Reads the annotations by which an object asks the simulation for something. */
record Annotations(Map<String, Object> object) {
    static final String PREFIX = "sandbox.berth.jenkins.io/";
    static final Duration NEVER = ChronoUnit.CENTURIES.getDuration();

    Optional<String> text(String name) {
        return Tree.of(object, "metadata", "annotations", PREFIX + name)
                .nonEmptyString()
                .filter(value -> !value.isBlank());
    }

    /** Zero if the annotation is absent. */
    Duration duration(String name) {
        String value = text(name).orElse("0s");
        if (value.equals("never") || value.equals("forever")) {
            return NEVER;
        }
        return GoDuration.tryParse(value)
                .filter(time -> !time.isNegative())
                .map(time -> time.compareTo(NEVER) < 0 ? time : NEVER)
                .orElseThrow(() -> invalid(name, "a time such as 500ms, 2s or 1m, or \"never\" or \"forever\""));
    }

    BerthException invalid(String name, String expected) {
        return new BerthException("annotation " + PREFIX + name + " must be " + expected + ", not \""
                + text(name).orElse("") + "\"");
    }
}
