package io.jenkins.plugins.berth.engine.semver;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A semantic version. Order ignores build metadata; equality does not. */
public final class Version implements Comparable<Version> {
    private final long major;
    private final long minor;
    private final long patch;
    private final String prerelease;
    private final String metadata;
    private final String original;

    private Version(long[] numbers, String prerelease, String metadata, String original) {
        this.major = numbers[0];
        this.minor = numbers[1];
        this.patch = numbers[2];
        this.prerelease = prerelease;
        this.metadata = metadata;
        this.original = original;
    }

    /**
     * Reads a version as leniently as Helm: a leading {@code v}, leading zeros and a missing minor or patch are fine.
     *
     * @throws BerthException if it is not a version
     */
    public static Version parse(String text) {
        Version version = read(text);
        if (version == null) {
            throw new BerthException("invalid semantic version \"" + text + "\"");
        }
        return version;
    }

    /** As {@link #parse}, but empty if the text is not a version. */
    public static Optional<Version> tryParse(String text) {
        return Optional.ofNullable(read(text));
    }

    static @Nullable Version read(String text) {
        int plus = text.indexOf('+');
        String ordered = plus < 0 ? text : text.substring(0, plus);
        String metadata = plus < 0 ? "" : text.substring(plus + 1);
        int dash = ordered.indexOf('-');
        String prerelease = dash < 0 ? "" : ordered.substring(dash + 1);
        String[] segments = ordered.substring(text.startsWith("v") ? 1 : 0, dash < 0 ? ordered.length() : dash)
                .split("\\.", -1);
        if (segments.length > 3
                || (plus >= 0 && !isIdentifiers(metadata))
                || (dash >= 0 && !isPrerelease(prerelease))) {
            return null;
        }
        long[] numbers = new long[3];
        for (int i = 0; i < segments.length; i++) {
            Long number = number(segments[i]);
            if (number == null) {
                return null;
            }
            numbers[i] = number;
        }
        return new Version(numbers, prerelease, metadata, text);
    }

    static boolean isIdentifiers(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!isIdentifierCharacter(text.charAt(i))) {
                return false;
            }
        }
        return !text.isEmpty() && !text.startsWith(".") && !text.endsWith(".") && !text.contains("..");
    }

    static boolean isIdentifierCharacter(char c) {
        return c == '.' || c == '-' || (c < 0x80 && Character.isLetterOrDigit(c));
    }

    private static boolean isPrerelease(String text) {
        for (String part : text.split("\\.", -1)) {
            if (part.length() > 1 && part.charAt(0) == '0' && isDigits(part)) {
                return false;
            }
        }
        return isIdentifiers(text);
    }

    private static boolean isDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private static @Nullable Long number(String text) {
        try {
            return isDigits(text) ? Long.valueOf(Long.parseUnsignedLong(text)) : null;
        } catch (NumberFormatException tooLarge) {
            return null;
        }
    }

    /** Unsigned, like {@link #minor} and {@link #patch}. */
    public long major() {
        return major;
    }

    public long minor() {
        return minor;
    }

    public long patch() {
        return patch;
    }

    /** What follows the dash, or an empty string. */
    public String prerelease() {
        return prerelease;
    }

    /** What follows the plus sign, or an empty string. */
    public String metadata() {
        return metadata;
    }

    /** The text as it was given. */
    public String original() {
        return original;
    }

    @Override
    public int compareTo(Version other) {
        int order = Long.compareUnsigned(major, other.major);
        order = order != 0 ? order : Long.compareUnsigned(minor, other.minor);
        order = order != 0 ? order : Long.compareUnsigned(patch, other.patch);
        return Integer.signum(order != 0 ? order : comparePrereleases(prerelease, other.prerelease));
    }

    private static int comparePrereleases(String left, String right) {
        if (left.isEmpty() || right.isEmpty()) {
            return Boolean.compare(left.isEmpty(), right.isEmpty());
        }
        String[] lefts = left.split("\\.", -1);
        String[] rights = right.split("\\.", -1);
        for (int i = 0; i < Math.min(lefts.length, rights.length); i++) {
            if (!lefts[i].equals(rights[i])) {
                Long a = number(lefts[i]);
                Long b = number(rights[i]);
                if (a == null && b == null) {
                    return lefts[i].compareTo(rights[i]);
                }
                return a != null && b != null ? Long.compareUnsigned(a, b) : Boolean.compare(a == null, b == null);
            }
        }
        return Integer.compare(lefts.length, rights.length);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Version version && compareTo(version) == 0 && metadata.equals(version.metadata);
    }

    @Override
    public int hashCode() {
        return Objects.hash(major, minor, patch, prerelease, metadata);
    }

    /** The canonical form: three numbers and no {@code v}. */
    @Override
    public String toString() {
        return Long.toUnsignedString(major)
                + '.'
                + Long.toUnsignedString(minor)
                + '.'
                + Long.toUnsignedString(patch)
                + (prerelease.isEmpty() ? "" : '-' + prerelease)
                + (metadata.isEmpty() ? "" : '+' + metadata);
    }
}
