package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Refuses what Kubernetes would refuse, before anything is made. */
final class Checks {
    private static final int LONGEST_NAME = 63;
    private static final Pattern DNS_LABEL = Pattern.compile("[a-z0-9]([a-z0-9-]*[a-z0-9])?");
    private static final Pattern LABEL_KEY = Pattern.compile("([a-z0-9.-]+/)?[A-Za-z0-9][\\w.-]*");
    private static final Pattern LABEL_VALUE = Pattern.compile("[\\w.-]*");

    private Checks() {}

    static void that(boolean condition, String problem) {
        if (!condition) {
            throw new BerthException(problem);
        }
    }

    static void dnsLabel(String what, String value) {
        that(
                DNS_LABEL.matcher(value).matches(),
                what + " must be lower-case letters, digits and inner hyphens, not \"" + value + "\"");
    }

    static void namespace(String name) {
        if (!name.isEmpty()) {
            dnsLabel("the namespace", name);
        }
    }

    static void serviceName(String name) {
        that(
                name.length() <= LONGEST_NAME,
                "the Service name \"" + name + "\" has " + name.length() + " characters; Kubernetes allows "
                        + LONGEST_NAME);
        dnsLabel("a Service's name", name);
        that(Character.isLetter(name.charAt(0)), "the Service name \"" + name + "\" must start with a letter");
    }

    static void label(String key, String value) {
        that(
                LABEL_KEY.matcher(key).matches() && LABEL_VALUE.matcher(value).matches(),
                "the selector takes labels as KEY=VALUE, not \"" + key + "=" + value + "\"");
    }

    static void port(String what, int port) {
        that(port >= 1 && port <= 65_535, what + " must be from 1 to 65535, not " + port);
    }

    /** The choice that the text names in any case, spelled as Kubernetes does; empty for an empty text. */
    static String oneOf(String what, String text, String... choices) {
        return Stream.concat(Stream.of(""), Stream.of(choices))
                .filter(text.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new BerthException(
                        what + " must be one of " + String.join(", ", choices) + ", not \"" + text + "\""));
    }

    static String ipFamily(String text) {
        return oneOf("the IP family", text, "IPv4", "IPv6");
    }
}
