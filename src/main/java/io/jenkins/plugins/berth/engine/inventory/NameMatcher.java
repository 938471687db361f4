package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** One term of a host pattern as a test of names: a glob, or after {@code ~} a regular expression. */
final class NameMatcher {
    private static final int STEPS_PER_NAME = 100_000;

    private final String term;
    private final Pattern pattern;

    NameMatcher(String term) {
        this.term = term;
        try {
            pattern = Pattern.compile(term.startsWith("~") ? fromPython(term.substring(1)) : fromGlob(term) + "\\z");
        } catch (PatternSyntaxException e) {
            throw new BerthException("invalid host pattern " + term + ": " + e.getDescription(), e);
        }
    }

    /** As in Ansible, a regular expression must match at the start of the name but need not reach its end. */
    boolean matches(String name) {
        return pattern.matcher(new Metered(name)).lookingAt();
    }

    private static String fromPython(String expression) {
        return expression.replace("(?P<", "(?<").replaceAll("\\(\\?P=(\\w+)\\)", "\\\\k<$1>");
    }

    private static String fromGlob(String glob) {
        StringBuilder regex = new StringBuilder();
        int at = 0;
        while (at < glob.length()) {
            int c = glob.codePointAt(at);
            at += Character.charCount(c);
            boolean negated = glob.startsWith("!", at);
            int close = c == '[' ? glob.indexOf(']', at + (negated ? 2 : 1)) : -1;
            if (close >= 0) {
                String members = glob.substring(at + (negated ? 1 : 0), close);
                regex.append(negated ? "[^" : "[")
                        .append(members.replaceAll("[\\\\\\[\\]^&]", "\\\\$0"))
                        .append(']');
                at = close + 1;
            } else {
                regex.append(c == '*' ? ".*" : c == '?' ? "." : "\\x{" + Integer.toHexString(c) + "}");
            }
        }
        return regex.toString();
    }

    /** Python's expressions can look ahead, which RE2's cannot; so backtracking is allowed, but bounded. */
    private final class Metered implements CharSequence {
        private final String name;
        private int steps;

        Metered(String name) {
            this.name = name;
        }

        @Override
        public char charAt(int index) {
            if (++steps > STEPS_PER_NAME) {
                throw new BerthException("the host pattern " + term + " takes too long to match; simplify it");
            }
            return name.charAt(index);
        }

        @Override
        public int length() {
            return name.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return name.subSequence(start, end);
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
