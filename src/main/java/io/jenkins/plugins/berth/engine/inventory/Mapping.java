package io.jenkins.plugins.berth.engine.inventory;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A YAML or JSON mapping that remembers the line of each key. */
final class Mapping {
    record Entry(Object key, @Nullable Object value, Place place) {
        String name(String what) {
            if (key instanceof String name && !name.isEmpty()) {
                return name;
            }
            throw place.error("the name of a " + what + " must be text: put \"" + key + "\" in quotes");
        }

        /** The value as a mapping, which is empty if there is no value. */
        Mapping mapping(String what) {
            if (value == null) {
                return new Mapping();
            }
            if (value instanceof Mapping mapping) {
                return mapping;
            }
            throw place.error(what + " must be a mapping, not " + (value instanceof List ? "a list" : "one value"));
        }
    }

    private final Map<Object, Entry> entries = new LinkedHashMap<>();

    /** Returns whether the key is new. */
    boolean put(Entry entry) {
        return entries.put(entry.key(), entry) == null;
    }

    @Nullable
    Object value(String key) {
        Entry entry = entries.get(key);
        return entry == null ? null : entry.value();
    }

    boolean has(String key) {
        return entries.containsKey(key);
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    Map<String, Object> toVariables() {
        Map<String, Object> variables = new LinkedHashMap<>();
        entries().forEach(entry -> variables.put(entry.key().toString(), plain(entry.value())));
        return variables;
    }

    /** Keys inside a variable keep their type: a playbook tells {@code ports[80]} from {@code ports['80']}. */
    static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Mapping mapping) {
            Map<Object, Object> map = new LinkedHashMap<>();
            mapping.entries().forEach(entry -> map.put(entry.key(), plain(entry.value())));
            return Collections.unmodifiableMap(map);
        }
        return value instanceof List<?> list ? list.stream().map(Mapping::plain).toList() : value;
    }
}
