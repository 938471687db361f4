package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.release.internal.Digest;
import java.util.BitSet;
import java.util.regex.Pattern;

/**
 * Stands for hidden text while objects are compared. Two placeholders are equal only if their texts are, so that a change
 * is found although it is not shown. They are made of private-use characters, which no spelling of a secret matches.
 */
final class Placeholders {
    private static final char START = '\uE000';
    private static final char ZERO = '\uE010';
    private static final int DIGITS = 24;
    private static final Pattern ANY =
            Pattern.compile(START + "[" + ZERO + "-" + (char) (ZERO + 15) + "]{" + DIGITS + "}");

    private Placeholders() {}

    static String of(String hidden) {
        StringBuilder placeholder = new StringBuilder().append(START);
        Digest.of(hidden)
                .chars()
                .limit(DIGITS)
                .forEach(digit -> placeholder.append((char) (ZERO + Character.digit(digit, 16))));
        return placeholder.toString();
    }

    static void cover(String text, BitSet covered) {
        if (text.indexOf(START) >= 0) {
            ANY.matcher(text).results().forEach(found -> covered.set(found.start(), found.end()));
        }
    }
}
