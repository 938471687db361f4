package io.jenkins.plugins.berth.engine.endpoint;

import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pod's name, split as a StatefulSet joins it, so that {@code db-10} sorts after {@code db-9}.
 *
 * @param ordinal negative if the name ends in none
 */
record PodName(String set, int ordinal) implements Comparable<PodName> {
    private static final Pattern NUMBERED = Pattern.compile("(.+)-(0|[1-9]\\d{0,8})");
    private static final Comparator<PodName> ORDER =
            Comparator.comparing(PodName::set).thenComparingInt(PodName::ordinal);

    static PodName parse(String name) {
        Matcher parts = NUMBERED.matcher(name);
        return parts.matches() ? new PodName(parts.group(1), Integer.parseInt(parts.group(2))) : new PodName(name, -1);
    }

    @Override
    public int compareTo(PodName other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return ordinal < 0 ? set : set + "-" + ordinal;
    }
}
