package io.jenkins.plugins.berth.engine.semver;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads one alternative of a {@link Constraint}: bounds apart by commas or spaces. */
final class BoundReader {
    private static final List<String> OPERATORS = List.of(">=", "=>", "<=", "=<", "!=", "~>", ">", "<", "=", "~", "^");

    private final String text;
    private int position;

    BoundReader(String text) {
        this.text = text;
    }

    List<Bound> read() {
        List<Bound> bounds = new ArrayList<>();
        skipSpace();
        while (true) {
            String operator = operator();
            skipSpace();
            String version = version();
            boolean apart = skipSpace();
            if (apart && operator.isEmpty() && take("-") && skipSpace()) {
                bounds.add(bound(">=", version));
                bounds.add(bound("<=", version()));
                apart = skipSpace();
            } else if (text.charAt(position - 1) == '-' && apart) {
                throw improper();
            } else {
                bounds.add(bound(operator, version));
            }
            if (position == text.length()) {
                return bounds;
            }
            if (!take(",") && !apart) {
                throw improper();
            }
            skipSpace();
        }
    }

    private String operator() {
        for (String operator : OPERATORS) {
            if (take(operator)) {
                return operator;
            }
        }
        return "";
    }

    private String version() {
        int start = position;
        while (position < text.length()
                && (Version.isIdentifierCharacter(text.charAt(position)) || "*+".indexOf(text.charAt(position)) >= 0)) {
            position++;
        }
        if (start == position) {
            throw improper();
        }
        return text.substring(start, position);
    }

    private Bound bound(String operator, String version) {
        int end = 0;
        while (end < version.length() && version.charAt(end) != '-' && version.charAt(end) != '+') {
            end++;
        }
        String[] segments =
                version.substring(version.startsWith("v") ? 1 : 0, end).split("\\.", -1);
        int given = segments.length;
        for (int i = segments.length - 1; i >= 0; i--) {
            if (segments[i].equals("*") || segments[i].equalsIgnoreCase("x")) {
                given = i;
            } else if (segments[i].isEmpty() || !isDigitsOrWildcards(segments[i])) {
                throw improper();
            }
        }
        Arrays.fill(segments, given, segments.length, "0");
        Version base = Version.read(String.join(".", segments) + version.substring(end));
        if (base == null) {
            throw improper();
        }
        return new Bound(operator, base, given);
    }

    private static boolean isDigitsOrWildcards(String segment) {
        for (int i = 0; i < segment.length(); i++) {
            if ("0123456789xX*".indexOf(segment.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    private boolean take(String token) {
        boolean found = text.startsWith(token, position);
        position += found ? token.length() : 0;
        return found;
    }

    private boolean skipSpace() {
        int start = position;
        while (position < text.length() && " \t\n\f\r".indexOf(text.charAt(position)) >= 0) {
            position++;
        }
        return position > start;
    }

    private BerthException improper() {
        return new BerthException("improper constraint: \"" + text + "\"");
    }
}
