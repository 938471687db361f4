package io.jenkins.plugins.berth.jenkins.argument;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/**
 * A map of strings: one {@code key=value} a line in a form, and in a Pipeline a map, such lines, or a list of them.
 *
 * @param shape what a line looks like, for messages
 * @param separator finds the {@code =} that ends a line's key
 */
record PairsType(String shape, ToIntFunction<String> separator) implements ArgumentType<Map<String, String>> {

    @Override
    public Control control() {
        return Control.TEXTAREA;
    }

    @Override
    public Map<String, String> fromScript(Object value) {
        if (value instanceof CharSequence text) {
            return split(text.toString().lines().toList(), "line");
        }
        if (value instanceof Collection) {
            return split(new ListType().fromScript(value), "item");
        }
        if (!(value instanceof Map<?, ?> map)) {
            throw ArgumentType.mismatch("a map", value);
        }
        Map<String, String> pairs = new LinkedHashMap<>();
        map.forEach((key, item) -> {
            try {
                pairs.put(String.valueOf(key), TextType.scalar(item));
            } catch (BerthException e) {
                throw new BerthException(key + " " + e.getMessage());
            }
        });
        return pairs;
    }

    private Map<String, String> split(List<String> lines, String unit) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            if (ListType.holdsItem(line)) {
                int sign = separator.applyAsInt(line);
                if (sign < 1) {
                    throw new BerthException(unit + " " + (i + 1) + " must have the form " + shape);
                }
                pairs.put(
                        line.substring(0, sign).strip(),
                        line.substring(sign + 1).strip());
            }
        }
        return pairs;
    }

    @Override
    public String toText(Object stored) {
        return String.join("\n", lines(stored));
    }

    @Override
    public Object toScript(Object stored, String text) {
        return Snippets.canWrite(stored) ? stored : lines(stored);
    }

    private List<String> lines(Object stored) {
        return fromScript(stored).entrySet().stream()
                .map(pair -> pair.getKey() + "=" + pair.getValue())
                .toList();
    }

    @Override
    public Map<String, String> read(Object stored, UnaryOperator<String> expansion) {
        Map<String, String> pairs = new LinkedHashMap<>();
        fromScript(stored).forEach((key, value) -> pairs.put(expansion.apply(key), expansion.apply(value)));
        return pairs;
    }

    @Override
    public Object nothing() {
        return Map.of();
    }
}
