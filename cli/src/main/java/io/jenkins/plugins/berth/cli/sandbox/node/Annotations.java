package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the annotations by which an object asks the simulation for something. */
record Annotations(Map<String, Object> object) {
    static final String PREFIX = "sandbox.berth.jenkins.io/";
    static final Duration NEVER = ChronoUnit.CENTURIES.getDuration();

    private static final Pattern DURATION = Pattern.compile("(\\d{1,6})(ms|s|m)");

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
        Matcher parts = DURATION.matcher(value);
        if (!parts.matches()) {
            throw invalid(name, "a time such as 500ms, 2s or 1m, or \"never\" or \"forever\"");
        }
        long amount = Long.parseLong(parts.group(1));
        return switch (parts.group(2)) {
            case "ms" -> Duration.ofMillis(amount);
            case "s" -> Duration.ofSeconds(amount);
            default -> Duration.ofMinutes(amount);
        };
    }

    BerthException invalid(String name, String expected) {
        return new BerthException("annotation " + PREFIX + name + " must be " + expected + ", not \""
                + text(name).orElse("") + "\"");
    }
}
