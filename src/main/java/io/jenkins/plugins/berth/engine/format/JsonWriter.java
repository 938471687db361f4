package io.jenkins.plugins.berth.engine.format;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes JSON byte for byte as Go does, because charts hash the result. */
final class JsonWriter {
    private static final Comparator<Map.Entry<?, ?>> BY_KEY =
            (left, right) -> Utf8.compare(String.valueOf(left.getKey()), String.valueOf(right.getKey()));

    private final StringBuilder out = new StringBuilder();
    private final boolean sorted;
    private final boolean escapesHtml;
    private final boolean indented;

    private JsonWriter(List<Json.Option> options) {
        sorted = !options.contains(Json.Option.INSERTION_ORDER);
        escapesHtml = !options.contains(Json.Option.RAW);
        indented = options.contains(Json.Option.INDENTED);
    }

    static String write(@Nullable Object value, Json.Option... options) {
        JsonWriter writer = new JsonWriter(List.of(options));
        writer.value(value, 0, writer.sorted);
        return writer.out.toString();
    }

    static String number(double value) {
        if (!Double.isFinite(value)) {
            throw new BerthException("json: unsupported value: " + GoFloat.shortest(value));
        }
        double size = Math.abs(value);
        if (size >= 1 && size < 1e15 && size == Math.rint(size)) {
            return Long.toString((long) value);
        }
        boolean plain = size == 0 || (size >= 1e-6 && size < 1e21);
        return plain
                ? GoFloat.format(value, 'f', -1)
                : GoFloat.format(value, 'e', -1).replace("e-0", "e-");
    }

    private void value(@Nullable Object value, int depth, boolean sortKeys) {
        Limits.checkOutput(out, depth);
        if (value instanceof String text) {
            string(text);
        } else if (value == null || value instanceof Boolean || value instanceof Number) {
            out.append(value instanceof Double number ? number(number) : value);
        } else if (value instanceof Marshalled marshalled) {
            value(marshalled.marshal(), depth, false);
        } else if (value instanceof Map<?, ?> map) {
            List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
            if (sortKeys) {
                entries.sort(BY_KEY);
            }
            object(entries, depth);
        } else if (value instanceof Collection<?> list) {
            array(list, depth);
        } else {
            string(value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value.toString());
        }
    }

    private void object(List<Map.Entry<?, ?>> entries, int depth) {
        out.append('{');
        for (Map.Entry<?, ?> entry : entries) {
            newLine(depth + 1);
            string(String.valueOf(entry.getKey()));
            out.append(indented ? ": " : ":");
            value(entry.getValue(), depth + 1, sorted);
            out.append(',');
        }
        close('}', depth);
    }

    private void array(Collection<?> items, int depth) {
        out.append('[');
        for (Object item : items) {
            newLine(depth + 1);
            value(item, depth + 1, sorted);
            out.append(',');
        }
        close(']', depth);
    }

    private void close(char bracket, int depth) {
        if (out.charAt(out.length() - 1) == ',') {
            out.setLength(out.length() - 1);
            newLine(depth);
        }
        out.append(bracket);
    }

    private void newLine(int depth) {
        if (indented) {
            out.append('\n').append("  ".repeat(depth));
        }
    }

    private void string(String text) {
        out.append('"');
        int written = 0;
        int i = 0;
        while (i < text.length()) {
            int c = text.codePointAt(i);
            String escape = escape(c);
            if (escape != null) {
                out.append(text, written, i).append(escape);
                written = i + 1;
            }
            i += Character.charCount(c);
        }
        out.append(written == 0 ? text : text.substring(written)).append('"');
    }

    private @Nullable String escape(int c) {
        return switch (c) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            case '\b' -> "\\b";
            case '\f' -> "\\f";
            case '<', '>', '&' -> escapesHtml ? unicodeEscape(c) : null;
            case 0x2028, 0x2029 -> unicodeEscape(c);
            default ->
                c < ' '
                        ? unicodeEscape(c)
                        : c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE ? unicodeEscape(0xFFFD) : null;
        };
    }

    static String unicodeEscape(int c) {
        return "\\u" + HexFormat.of().toHexDigits((char) c);
    }
}
