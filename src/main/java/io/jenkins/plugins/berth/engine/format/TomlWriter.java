package io.jenkins.plugins.berth.engine.format;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes TOML as {@code toToml} does: keys sorted, simple values before tables, tables indented, nulls left out. */
final class TomlWriter {
    private final StringBuilder out = new StringBuilder();

    private TomlWriter() {}

    static String write(@Nullable Object data) {
        Object value = plain(data);
        if (value == null || isTableArray(value)) {
            throw new BerthException("toml: top-level values must be Go maps or structs");
        }
        TomlWriter writer = new TomlWriter();
        if (value instanceof Map) {
            writer.table(new Tree(value).map(), "", 0);
        } else {
            writer.inline(value, 0);
        }
        return writer.out.toString();
    }

    private void table(Map<String, Object> table, String path, int depth) {
        Limits.checkOutput(out, depth);
        String indent = "  ".repeat(depth);
        for (String key : orderedKeys(table)) {
            Object value = plain(table.get(key));
            String name = (depth == 0 ? "" : path + ".") + key(key);
            if (value instanceof Map) {
                out.append(depth == 0 && !out.isEmpty() ? "\n" : "");
                out.append(indent).append('[').append(name).append("]\n");
                table(new Tree(value).map(), name, depth + 1);
            } else if (isTableArray(value)) {
                for (Object item : new Tree(value).list()) {
                    out.append(out.isEmpty() ? "" : "\n");
                    out.append(indent).append("[[").append(name).append("]]\n");
                    table(new Tree(plain(item)).map(), name, depth + 1);
                }
            } else if (value != null) {
                out.append(indent).append(key(key)).append(" = ");
                inline(value, depth);
                out.append('\n');
            }
        }
    }

    private void inline(@Nullable Object data, int depth) {
        Limits.checkOutput(out, depth);
        Object value = plain(data);
        if (value == null) {
            throw new BerthException("toml: cannot encode array with nil element");
        } else if (value instanceof Map) {
            inlineTable(new Tree(value).map(), depth + 1);
        } else if (value instanceof List<?> list) {
            out.append('[');
            for (int i = 0; i < list.size(); i++) {
                out.append(i == 0 ? "" : ", ");
                inline(list.get(i), depth + 1);
            }
            out.append(']');
        } else if (value instanceof Double number) {
            out.append(number(number));
        } else {
            out.append(value instanceof Number || value instanceof Boolean ? value : quoted(value.toString()));
        }
    }

    private void inlineTable(Map<String, Object> table, int depth) {
        List<String> keys = orderedKeys(table);
        out.append('{');
        for (int i = 0; i < keys.size(); i++) {
            Object value = table.get(keys.get(i));
            if (value != null) {
                out.append(key(keys.get(i))).append(" = ");
                inline(value, depth);
                out.append(i < keys.size() - 1 ? ", " : "");
            }
        }
        out.append('}');
    }

    private static List<String> orderedKeys(Map<String, Object> table) {
        List<String> simple = new ArrayList<>();
        List<String> nested = new ArrayList<>();
        for (Map.Entry<String, Object> entry : table.entrySet()) {
            Object value = plain(entry.getValue());
            (value instanceof Map || isTableArray(value) ? nested : simple).add(entry.getKey());
        }
        simple.sort(Utf8::compare);
        nested.sort(Utf8::compare);
        simple.addAll(nested);
        return simple;
    }

    private static boolean isTableArray(@Nullable Object value) {
        List<Object> items = new Tree(value).list();
        return !items.isEmpty() && items.stream().allMatch(item -> plain(item) instanceof Map);
    }

    private static @Nullable Object plain(@Nullable Object value) {
        return value instanceof Marshalled marshalled ? marshalled.marshal() : value;
    }

    private static String number(double value) {
        if (!Double.isFinite(value)) {
            return YamlScalars.notFinite(value).replace(".", "");
        }
        String text = GoFloat.shortest(value);
        return text.contains(".") || text.contains("e") ? text : text + ".0";
    }

    private static String key(String key) {
        boolean bare = key.chars().allMatch(c -> c == '_' || c == '-' || (c < 0x80 && Character.isLetterOrDigit(c)));
        return bare && !key.isEmpty() ? key : quoted(key);
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int known = "\"\\\b\t\n\f\r".indexOf(c);
            if (known >= 0) {
                quoted.append('\\').append("\"\\btnfr".charAt(known));
            } else if (c < ' ' || c == 0x7F) {
                quoted.append(JsonWriter.unicodeEscape(c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }
}
