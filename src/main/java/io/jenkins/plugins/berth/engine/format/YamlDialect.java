package io.jenkins.plugins.berth.engine.format;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.Comparator;

/** How Helm's two YAML writers differ, and the order in which each puts keys. */
enum YamlDialect implements Comparator<String> {
    /** {@code toYaml}: the value goes through JSON first, and long lines are folded. */
    STANDARD,
    /** {@code toYamlPretty}: the value is written directly, lists are indented, and a block may hold tabs. */
    PRETTY;

    private static final char NEXT_LINE = 0x85;

    int width() {
        return this == STANDARD ? 80 : Integer.MAX_VALUE;
    }

    String number(double value) {
        if (this == PRETTY) {
            return Double.isFinite(value) ? GoFloat.shortest(value) : YamlScalars.notFinite(value);
        }
        String json = JsonWriter.number(value);
        boolean readsAsInteger = value == Math.rint(value) && value > -0x1p63 && value < 0x1p64;
        return value == 0 ? "0" : readsAsInteger ? json : GoFloat.shortest(value);
    }

    /** On the way through JSON, which is read back as YAML, some characters are refused and some change. */
    String string(String text) {
        boolean changes = false;
        for (int i = 0; this == STANDARD && i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= 0x7F) {
                if (YamlText.isForbidden(c)) {
                    throw new BerthException("yaml: control characters are not allowed");
                }
                changes |= c == NEXT_LINE || Character.isSurrogate(c);
            }
        }
        return changes ? foldNextLines(replaceLoneSurrogates(text)) : text;
    }

    private static String replaceLoneSurrogates(String text) {
        StringBuilder valid = new StringBuilder();
        text.codePoints().forEach(c -> valid.appendCodePoint(Character.getType(c) == Character.SURROGATE ? 0xFFFD : c));
        return valid.toString();
    }

    private static String foldNextLines(String text) {
        StringBuilder folded = new StringBuilder();
        int i = 0;
        while (i < text.length()) {
            int end = i;
            int breaks = 0;
            while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == NEXT_LINE)) {
                breaks += text.charAt(end++) == NEXT_LINE ? 1 : 0;
            }
            end = Math.max(end, i + 1);
            folded.append(breaks == 0 ? text.substring(i, end) : breaks == 1 ? " " : "\n".repeat(breaks - 1));
            i = end;
        }
        return folded.toString();
    }

    /** A natural order: numbers within keys compare by value, and letters follow everything else. */
    @Override
    public int compare(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        int at = 0;
        while (at < shared && left.charAt(at) == right.charAt(at)) {
            at++;
        }
        if (at == shared) {
            return left.length() - right.length();
        }
        if (at > 0 && Character.isHighSurrogate(left.charAt(at - 1))) {
            at--;
        }
        int a = left.codePointAt(at);
        int b = right.codePointAt(at);
        if (Character.isLetter(a) != Character.isLetter(b)) {
            boolean lettersFirst = this == PRETTY && at > 0 && Character.isDigit(left.charAt(at - 1));
            return Character.isLetter(a) == lettersFirst ? -1 : 1;
        }
        int byNumber = Character.isLetter(a) ? 0 : compareNumbers(left, right, at);
        return byNumber != 0 ? byNumber : a - b;
    }

    private static int compareNumbers(String left, String right, int at) {
        int lead = 0;
        if (left.charAt(at) == '0' || right.charAt(at) == '0') {
            for (int i = at - 1; i >= 0 && Character.isDigit(left.charAt(i)); i--) {
                lead |= left.charAt(i) == '0' ? 0 : 1;
            }
        }
        int byValue = Long.compare(valueOfDigits(left, at, lead), valueOfDigits(right, at, lead));
        return byValue != 0 ? byValue : endOfDigits(left, at) - endOfDigits(right, at);
    }

    private static long valueOfDigits(String text, int start, int lead) {
        long value = lead;
        for (int i = start, end = endOfDigits(text, start); i < end; i++) {
            value = value * 10 + text.charAt(i) - '0';
        }
        return value;
    }

    private static int endOfDigits(String text, int start) {
        int end = start;
        while (end < text.length() && Character.isDigit(text.charAt(end))) {
            end++;
        }
        return end;
    }
}
