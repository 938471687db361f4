package io.jenkins.plugins.berth.cli.operator.internal.watches;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A place in a YAML file. Asking it for the wrong type fails with the file and line. */
record YamlPlace(String file, String text, List<String> path, @Nullable Object value) {
    static YamlPlace root(String file, String text) {
        List<Object> documents = Yaml.readDocuments(text, file);
        if (documents.size() > 1) {
            throw new BerthException(file + ": expected one YAML document, but there are " + documents.size());
        }
        return new YamlPlace(file, text, List.of(), documents.isEmpty() ? null : documents.get(0));
    }

    boolean exists() {
        return value != null;
    }

    YamlPlace at(String key) {
        return child(key, map().get(key));
    }

    List<YamlPlace> items() {
        List<?> items = as(List.class, "a list", List.of());
        return IntStream.range(0, items.size())
                .mapToObj(index -> child(Integer.toString(index), items.get(index)))
                .toList();
    }

    Map<String, Object> map() {
        return Tree.of(as(Map.class, "a map", Map.of())).map();
    }

    String string() {
        return as(String.class, "text", "");
    }

    String requiredString() {
        if (string().isEmpty()) {
            throw error(name() + " is missing");
        }
        return string();
    }

    boolean flag(boolean byDefault) {
        return as(Boolean.class, "true or false", byDefault);
    }

    long number() {
        return as(Long.class, "a whole number", 0L);
    }

    YamlPlace withOnly(Collection<String> keys) {
        for (String key : map().keySet()) {
            if (!keys.contains(key)) {
                throw at(key).error("unknown key \"" + key + "\"; the keys here are " + String.join(", ", keys));
            }
        }
        return this;
    }

    /** An error on this place's line or, if it is absent, on that of the nearest one around it. */
    BerthException error(String cause) {
        for (int length = path.size(); length > 0; length--) {
            OptionalInt line = Yaml.lineOf(text, path.subList(0, length));
            if (line.isPresent()) {
                return new BerthException(file + ":" + line.getAsInt() + ": " + cause);
            }
        }
        return new BerthException(file + ":1: " + cause);
    }

    private <T> T as(Class<T> type, String expected, T whenAbsent) {
        if (value == null) {
            return whenAbsent;
        }
        if (!type.isInstance(value)) {
            String found = value instanceof Map ? "a map" : value instanceof List ? "a list" : Json.write(value);
            throw error(name() + " must be " + expected + ", not " + found);
        }
        return type.cast(value);
    }

    private String name() {
        String last = path.isEmpty() ? "the file" : path.get(path.size() - 1);
        return last.matches("\\d+") ? "this entry" : last;
    }

    private YamlPlace child(String key, @Nullable Object child) {
        List<String> longer = new ArrayList<>(path);
        longer.add(key);
        return new YamlPlace(file, text, longer, child);
    }
}
