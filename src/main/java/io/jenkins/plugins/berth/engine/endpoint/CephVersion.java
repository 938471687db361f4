package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A release of Ceph, of which only the major number matters here. */
record CephVersion(int major) implements Serializable {
    private static final int FIRST_NAMED = 9;
    private static final List<String> NAMES = List.of(
            "infernalis",
            "jewel",
            "kraken",
            "luminous",
            "mimic",
            "nautilus",
            "octopus",
            "pacific",
            "quincy",
            "reef",
            "squid",
            "tentacle",
            "umbrella");
    private static final Pattern NUMBER =
            Pattern.compile("(?:ceph version |v)?(\\d{1,3})(?:\\.\\d.*)?", Pattern.DOTALL);

    static final CephVersion NAUTILUS = new CephVersion(14);

    /** Takes {@code 18}, {@code v18.2.4}, {@code reef}, or what {@code ceph --version} prints. */
    static CephVersion parse(String text) {
        String plain = text.strip().toLowerCase(Locale.ROOT);
        Matcher number = NUMBER.matcher(plain);
        if (number.matches()) {
            return new CephVersion(Integer.parseInt(number.group(1)));
        }
        // A development build prints a name but no number.
        Stream<String> words = plain.startsWith("ceph version ") ? Stream.of(plain.split(" ")) : Stream.of(plain);
        return words.filter(NAMES::contains)
                .findFirst()
                .map(name -> new CephVersion(FIRST_NAMED + NAMES.indexOf(name)))
                .orElseThrow(() -> new BerthException("the Ceph version must be a number such as 19.2.3, the output of"
                        + " 'ceph --version' or one of " + String.join(", ", NAMES) + "; not \"" + text.strip()
                        + "\""));
    }

    boolean speaksMsgr2() {
        return major >= NAUTILUS.major;
    }
}
