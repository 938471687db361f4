package io.jenkins.plugins.berth.jenkins.argument;

import hudson.util.Secret;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.GoFloat;
import io.jenkins.plugins.berth.engine.format.RespelledNumber;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Nested maps, lists and scalars: YAML in a form, and in a Pipeline a map or YAML. */
record ValuesType() implements ArgumentType<Map<String, Object>> {

    private static final int MAX_DEPTH = 100;

    /** Everything in a stored value that is neither a map nor a list. */
    static Stream<Object> leaves(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.values().stream().flatMap(ValuesType::leaves);
        }
        return value instanceof List<?> list ? list.stream().flatMap(ValuesType::leaves) : Stream.ofNullable(value);
    }

    @Override
    public Control control() {
        return Control.TEXTAREA;
    }

    /** Copies them, since a Pipeline's parallel branches may go on changing the map. */
    @Override
    public Map<String, Object> fromScript(Object value) {
        if (!(value instanceof Map || value instanceof CharSequence)) {
            throw ArgumentType.mismatch("a map or YAML", value);
        }
        return copy(value instanceof Map ? value : parse(value.toString()), ValuesType::storable);
    }

    /** Each document is laid over those before it, as in a values file. */
    private static Map<String, Object> parse(String yaml) {
        try {
            // Only this reading says where a document is no map, but it keeps no number whole.
            Yaml.readValues(yaml, "");
            Map<String, Object> values = new LinkedHashMap<>();
            Yaml.readDocuments(yaml, "")
                    .forEach(
                            document -> Tree.mergeInto(values, Tree.of(document).map()));
            return values;
        } catch (BerthException e) {
            throw new BerthException(
                    e.getMessage().replaceFirst("^:(?=\\d)", "line ").replaceFirst("^: ", ""));
        }
    }

    private static Object storable(Object leaf) {
        if (leaf instanceof Secret secret) {
            return new Password(secret);
        }
        if (leaf instanceof CharSequence || leaf instanceof Character) {
            return leaf.toString();
        }
        if (leaf instanceof Number number) {
            if (!Double.isFinite(number.doubleValue())) {
                throw new BerthException("must be a finite number");
            }
            return number instanceof Integer ? (Object) number.longValue() : number;
        }
        if (leaf instanceof Boolean || leaf instanceof Password) {
            return leaf;
        }
        throw ArgumentType.mismatch("a string, a number, a boolean, null, a list or a map", leaf);
    }

    @Override
    public String toText(Object stored) {
        Map<String, Object> values = copy(stored, leaf -> {
            Object shown = leaf instanceof Password ? "****" : leaf;
            return shown instanceof Number number && !(number instanceof Long) ? (Object) number.doubleValue() : shown;
        });
        return values.isEmpty() ? "" : Yaml.writePretty(values);
    }

    @Override
    public Object toScript(Object stored, String text) {
        return Snippets.canWrite(stored) ? stored : text;
    }

    /** Expands each string by itself, so that a variable's content cannot add keys. */
    @Override
    public Map<String, Object> read(Object stored, UnaryOperator<String> expansion) {
        return copy(stored, leaf -> {
            if (leaf instanceof Password password) {
                return password.reveal();
            }
            return leaf instanceof String text ? expansion.apply(text) : leaf;
        });
    }

    @Override
    public Object nothing() {
        return Map.of();
    }

    @Override
    public List<String> warnings(Object stored, String text) {
        List<String> warnings = new ArrayList<>();
        for (RespelledNumber number : RespelledNumber.in(text)) {
            warnings.add("line " + number.line() + ": " + respelled(number.written(), number.printed()));
        }
        leaves(stored).filter(BigDecimal.class::isInstance).forEach(leaf -> {
            String written = TextType.scalar(leaf);
            String printed = GoFloat.shortest(((BigDecimal) leaf).doubleValue());
            if (!printed.equals(written)) {
                warnings.add(respelled(written, printed));
            }
        });
        return warnings;
    }

    private static String respelled(String written, String printed) {
        return written + " is a number, which the chart sees as " + printed + "; put it in quotes to keep its spelling";
    }

    private static Map<String, Object> copy(Object values, UnaryOperator<Object> change) {
        return Tree.of(copy(values, "", 0, change)).map();
    }

    private static @Nullable Object copy(@Nullable Object value, String path, int depth, UnaryOperator<Object> change) {
        if (depth > MAX_DEPTH) {
            throw new BerthException("must not be nested deeper than " + MAX_DEPTH + " levels");
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, item) -> entries.put(
                    String.valueOf(key), copy(item, (depth == 0 ? "" : path + ".") + key, depth + 1, change)));
            return entries;
        }
        if (value instanceof Collection || value instanceof Object[]) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : ListType.items(value)) {
                items.add(copy(item, path + "[" + items.size() + "]", depth + 1, change));
            }
            return items;
        }
        try {
            return value == null ? null : change.apply(value);
        } catch (BerthException e) {
            throw new BerthException(path + " " + e.getMessage());
        }
    }
}
