package io.jenkins.plugins.berth.engine.inventory;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How an inventory names hosts: a name or an address, perhaps with ranges in it and a port after it. */
record HostSpec(String pattern, int port) {
    private static final String RANGE = "\\[(?:[a-z]:[a-z]|[0-9]+:[0-9]+)(?::[0-9]+)?]";
    private static final String LABEL = "(?!-)(?:[\\w-]|" + RANGE + ")++(?<![_-])";
    private static final Pattern NAME = Pattern.compile("(?iU)" + LABEL + "(?:\\." + LABEL + ")*+");
    /** Like Ansible's, this looks only at how the text starts. */
    private static final Pattern IPV6 = Pattern.compile("(?i)(?:(?:H:){7}H|(?:H:){1,6}:|::|(?:0:){5}(?:0|ffff):H\\.)"
            .replace("H", "(?:[0-9a-f]{1,4}|\\[[0-9a-f]+:[0-9a-f]+(?::[0-9]+)?])"));

    private static final Pattern BRACKETED_WITH_PORT = Pattern.compile("\\[(.+)]:([0-9]{1,9})");
    private static final Pattern WITH_PORT = Pattern.compile("((?:[^:\\[\\]]|\\[[^]]*+])*+):([0-9]{1,9})");
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    /** Empty unless the text is a host name or an IP address. The port is 0 if there is none. */
    static Optional<HostSpec> ofAddress(String text) {
        HostSpec spec = new HostSpec(text, 0);
        for (Pattern form : List.of(BRACKETED_WITH_PORT, WITH_PORT)) {
            Matcher parts = form.matcher(spec.pattern);
            if (parts.matches()) {
                spec = new HostSpec(parts.group(1), Integer.parseInt(parts.group(2)));
            }
        }
        boolean valid = NAME.matcher(spec.pattern).matches()
                || IPV6.matcher(spec.pattern).lookingAt();
        return valid ? Optional.of(spec) : Optional.empty();
    }

    /** Text that is no address still serves as an alias. */
    static HostSpec of(String text, Place place) {
        if (text.isEmpty() || text.length() > Limits.HOST_NAME_LENGTH) {
            throw place.error("a host's name must have 1 to " + Limits.HOST_NAME_LENGTH + " characters");
        }
        HostSpec alias = new HostSpec(text, 0);
        return text.indexOf(':') < 0 ? alias : ofAddress(text).orElse(alias);
    }

    List<String> names(Place place) {
        List<String> names = List.of("");
        int from = 0;
        for (int open = pattern.indexOf('['); open >= 0; open = pattern.indexOf('[', from)) {
            int close = pattern.indexOf(']', open);
            if (close < 0) {
                throw place.error("a [ is not closed");
            }
            List<String> steps = range(pattern.substring(open + 1, close), place);
            requireWithinLimit((double) names.size() * steps.size(), place);
            String between = pattern.substring(from, open);
            names = names.stream()
                    .flatMap(head -> steps.stream().map(step -> head + between + step))
                    .toList();
            from = close + 1;
        }
        String tail = pattern.substring(from);
        return from == 0
                ? List.of(pattern)
                : names.stream().map(head -> head + tail).toList();
    }

    private static List<String> range(String range, Place place) {
        String[] bounds = range.split(":", -1);
        if (bounds.length < 2 || bounds.length > 3 || bounds[1].isEmpty()) {
            throw place.error("a range is written [first:last] or [first:last:step]");
        }
        String first = bounds[0].isEmpty() ? "0" : bounds[0];
        String last = bounds[1];
        int width = first.startsWith("0") ? first.length() : 1;
        if (width > 1 && last.length() != width) {
            throw place.error("both ends of the zero-padded range [" + range + "] must have the same length");
        }
        boolean letters = isLetter(first) && isLetter(last);
        BigInteger start = letters ? BigInteger.valueOf(LETTERS.indexOf(first)) : number(first, range, place);
        BigInteger end = letters ? BigInteger.valueOf(LETTERS.indexOf(last)) : number(last, range, place);
        BigInteger step = bounds.length == 3 ? number(bounds[2], range, place) : BigInteger.ONE;
        if (step.signum() == 0) {
            throw place.error("the step of the range [" + range + "] must be at least 1");
        }
        if (letters && start.compareTo(end) > 0) {
            throw place.error("the range [" + range + "] ends before it starts");
        }
        requireWithinLimit(end.subtract(start).divide(step).doubleValue() + 1, place);
        List<String> steps = new ArrayList<>();
        for (BigInteger n = start; n.compareTo(end) <= 0; n = n.add(step)) {
            String text = letters ? String.valueOf(LETTERS.charAt(n.intValue())) : n.toString();
            steps.add("0".repeat(Math.max(0, width - text.length())) + text);
        }
        return steps;
    }

    private static boolean isLetter(String bound) {
        return bound.length() == 1 && LETTERS.contains(bound);
    }

    private static BigInteger number(String text, String range, Place place) {
        if (!text.strip().matches("[0-9]+")) {
            throw place.error("the range [" + range + "] must run over whole numbers or single letters");
        }
        return new BigInteger(text.strip());
    }

    private static void requireWithinLimit(double hosts, Place place) {
        if (hosts > Limits.HOSTS) {
            throw place.error("the range expands past the limit of " + Limits.HOSTS + " hosts");
        }
    }
}
