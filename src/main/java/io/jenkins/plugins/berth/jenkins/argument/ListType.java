package io.jenkins.plugins.berth.jenkins.argument;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Strings: one a line in a form, and in a Pipeline a list or a single one. */
record ListType() implements ArgumentType<List<String>> {

    /** Blank lines and comments hold no item. */
    static boolean holdsItem(String line) {
        return !line.isBlank() && !line.strip().startsWith("#");
    }

    /** The items of a collection or an array, or else the value alone. */
    static Collection<?> items(Object value) {
        if (value instanceof Object[] array) {
            return Arrays.asList(array);
        }
        return value instanceof Collection<?> items ? items : List.of(value);
    }

    @Override
    public Control control() {
        return Control.TEXTAREA;
    }

    @Override
    public List<String> fromScript(Object value) {
        if (value instanceof Map) {
            throw ArgumentType.mismatch("a string or a list of strings", value);
        }
        List<String> strings = new ArrayList<>();
        for (Object item : items(value)) {
            try {
                strings.add(TextType.scalar(item));
            } catch (BerthException e) {
                throw new BerthException("item " + (strings.size() + 1) + " " + e.getMessage());
            }
        }
        return strings;
    }

    @Override
    public Object fromText(String text) {
        return fromScript(
                text.lines().filter(ListType::holdsItem).map(String::strip).toList());
    }

    @Override
    public String toText(Object stored) {
        return String.join("\n", fromScript(stored));
    }

    @Override
    public List<String> read(Object stored, UnaryOperator<String> expansion) {
        return fromScript(stored).stream().map(expansion).toList();
    }

    @Override
    public Object nothing() {
        return List.of();
    }
}
