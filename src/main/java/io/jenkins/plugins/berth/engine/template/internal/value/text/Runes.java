package io.jenkins.plugins.berth.engine.template.internal.value.text;

import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import java.util.ArrayList;
import java.util.List;

/** Go's idea of white space, letter case and splitting, which differ from Java's in the details. */
public final class Runes {
    private Runes() {}

    public static boolean isSpace(int c) {
        return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || (c > 0x85 && Character.isSpaceChar(c));
    }

    public static String trimSpace(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    public static String trim(String text, String cutset) {
        int start = 0;
        int end = text.length();
        while (start < end && cutset.indexOf(text.codePointAt(start)) >= 0) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (end > start && cutset.indexOf(text.codePointBefore(end)) >= 0) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    /** One character for one, whereas Java makes "SS" of a sharp s. */
    public static String upper(String text) {
        int[] runes = ByteStrings.runes(text);
        for (int i = 0; i < runes.length; i++) {
            runes[i] = Character.toUpperCase(runes[i]);
        }
        return string(runes);
    }

    public static String lower(String text) {
        int[] runes = ByteStrings.runes(text);
        for (int i = 0; i < runes.length; i++) {
            runes[i] = Character.toLowerCase(runes[i]);
        }
        return string(runes);
    }

    public static String string(int[] runes) {
        return new String(runes, 0, runes.length);
    }

    /** At most {@code limit} parts, or all if it is negative. An empty separator splits into characters. */
    public static List<String> split(String text, String separator, long limit) {
        List<String> parts = new ArrayList<>();
        if (limit == 0 || (separator.isEmpty() && text.isEmpty())) {
            return parts;
        }
        int start = 0;
        while (parts.size() + 1L != limit) {
            int end = separator.isEmpty() ? text.offsetByCodePoints(start, 1) : text.indexOf(separator, start);
            if (end < 0 || end == text.length()) {
                break;
            }
            RenderBudget.allowElements(parts.size() + 2.0);
            parts.add(text.substring(start, end));
            start = end + separator.length();
        }
        parts.add(text.substring(start));
        return parts;
    }
}
