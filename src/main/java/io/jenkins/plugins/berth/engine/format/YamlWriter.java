package io.jenkins.plugins.berth.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lays out maps and lists in block style. */
final class YamlWriter {
    private static final int LONGEST_SIMPLE_KEY = 128;
    private static final int STEP = 2;

    /** What precedes a value on its line. */
    private enum After {
        NOTHING,
        KEY,
        /** A dash or the colon of a long key: a map or list starts on the same line. */
        INDICATOR
    }

    private final StringBuilder out = new StringBuilder();
    private final YamlDialect dialect;
    private final YamlLines lines;

    private YamlWriter(YamlDialect dialect) {
        this.dialect = dialect;
        this.lines = new YamlLines(out, dialect);
    }

    static String write(@Nullable Object value, YamlDialect dialect) {
        YamlWriter writer = new YamlWriter(dialect);
        writer.value(value, 0, After.NOTHING, 0);
        writer.lines.start(0);
        return writer.out.toString();
    }

    private void value(@Nullable Object value, int indent, After after, int depth) {
        Limits.checkOutput(out, depth);
        if (value instanceof String text) {
            space(after);
            lines.string(dialect.string(text), Math.max(indent, STEP));
        } else if (value == null || value instanceof Boolean || value instanceof Number) {
            space(after);
            out.append(value instanceof Double number ? dialect.number(number) : value);
        } else if (value instanceof Marshalled marshalled) {
            value(marshalled.marshal(), indent, after, depth + 1);
        } else if (value instanceof Map<?, ?> map) {
            map(map, indent, after, depth + 1);
        } else if (value instanceof Collection<?> list) {
            boolean flush = after == After.KEY && dialect == YamlDialect.STANDARD;
            list(list, flush ? indent - STEP : indent, after, depth + 1);
        } else if (value instanceof byte[] bytes) {
            value(Base64.getEncoder().encodeToString(bytes), indent, after, depth);
        } else {
            value(value.toString(), indent, after, depth);
        }
    }

    private void map(Map<?, ?> map, int indent, After after, int depth) {
        if (map.isEmpty()) {
            space(after);
            out.append("{}");
            return;
        }
        // The order is not transitive for every set of keys. A sort may throw on that; a tree does not.
        Map<String, @Nullable Object> sorted = new TreeMap<>(dialect);
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            sorted.put(dialect.string(String.valueOf(entry.getKey())), entry.getValue());
        }
        boolean sameLine = after == After.INDICATOR;
        for (Map.Entry<String, @Nullable Object> entry : sorted.entrySet()) {
            startEntry(indent, sameLine);
            sameLine = false;
            boolean simple = isSimpleKey(entry.getKey());
            if (simple) {
                lines.key(entry.getKey());
            } else {
                out.append('?');
                value(entry.getKey(), indent + STEP, After.INDICATOR, depth);
                lines.start(indent);
            }
            out.append(':');
            value(entry.getValue(), indent + STEP, simple ? After.KEY : After.INDICATOR, depth);
        }
    }

    private void list(Collection<?> list, int indent, After after, int depth) {
        if (list.isEmpty()) {
            space(after);
            out.append("[]");
            return;
        }
        boolean sameLine = after == After.INDICATOR;
        for (Object item : list) {
            startEntry(indent, sameLine);
            sameLine = false;
            out.append('-');
            value(item, indent + STEP, After.INDICATOR, depth);
        }
    }

    private void startEntry(int indent, boolean sameLine) {
        if (sameLine) {
            out.append(' ');
        } else {
            lines.start(indent);
        }
    }

    private void space(After after) {
        if (after != After.NOTHING) {
            out.append(' ');
        }
    }

    private static boolean isSimpleKey(String key) {
        for (int i = 0; i < key.length(); i++) {
            if (YamlText.isLineBreak(key.charAt(i))) {
                return false;
            }
        }
        return key.length() * 3 <= LONGEST_SIMPLE_KEY || key.getBytes(UTF_8).length <= LONGEST_SIMPLE_KEY;
    }
}
