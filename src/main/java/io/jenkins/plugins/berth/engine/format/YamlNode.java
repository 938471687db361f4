package io.jenkins.plugins.berth.engine.format;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A YAML value that remembers where it was written, for settings files whose errors name a line. It is read as
 * version 3 of Go's YAML library reads: only {@code true} and {@code false} are booleans, a merge never replaces a key
 * of its map, and a repeated key is an error.
 */
public final class YamlNode {
    private final IntFunction<String> places;
    private final int line;
    private final String text;
    /** A scalar, a list of nodes or a map of nodes. */
    private final @Nullable Object content;

    YamlNode(IntFunction<String> places, int line, String text, @Nullable Object content) {
        this.places = places;
        this.line = line;
        this.text = text;
        this.content = content;
    }

    /** The documents that are not empty. */
    public static List<YamlNode> read(String text, String name) {
        return read(text, name, line -> name + ":" + line);
    }

    /** The same for a text that was made from another, with a function that names its lines. */
    public static List<YamlNode> read(String text, String name, IntFunction<String> places) {
        // That reader words syntax errors, and holds aliases and depth to their limits.
        Yaml.readDocuments(text, name);
        return new YamlNodeReader(YamlTokens.parser(text, name), places).documents();
    }

    /** Such as {@code helmfile.yaml:14}. The place of a map's value is that of its key. */
    public String place() {
        return places.apply(line);
    }

    public BerthException error(String cause) {
        return new BerthException(place() + ": " + cause);
    }

    public boolean isNull() {
        return content == null;
    }

    public boolean isMap() {
        return content instanceof Map;
    }

    public boolean isList() {
        return content instanceof List;
    }

    public boolean isScalar() {
        return content != null && !isMap() && !isList();
    }

    /** A scalar as it was written, so that {@code 1.10} keeps its zero; otherwise empty. */
    public String text() {
        return isScalar() ? text : "";
    }

    /** Empty unless this is a map. */
    @SuppressWarnings("unchecked")
    public Map<String, YamlNode> entries() {
        return content instanceof Map<?, ?> map ? Collections.unmodifiableMap((Map<String, YamlNode>) map) : Map.of();
    }

    /** Empty unless this is a list. */
    @SuppressWarnings("unchecked")
    public List<YamlNode> items() {
        return content instanceof List<?> list ? Collections.unmodifiableList((List<YamlNode>) list) : List.of();
    }

    /** Modifiable plain data. Whole numbers are Integers where they fit. */
    public @Nullable Object plain() {
        if (isMap()) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            entries().forEach((key, value) -> map.put(key, value.plain()));
            return map;
        }
        if (isList()) {
            List<@Nullable Object> list = new ArrayList<>();
            items().forEach(item -> list.add(item.plain()));
            return list;
        }
        return content instanceof Long whole && whole == whole.intValue() ? (Object) whole.intValue() : content;
    }

    /** A string that stands in this node's place. */
    public YamlNode withText(String replacement) {
        return new YamlNode(places, line, replacement, replacement);
    }

    YamlNode at(int otherLine) {
        return new YamlNode(places, otherLine, text, content);
    }
}
