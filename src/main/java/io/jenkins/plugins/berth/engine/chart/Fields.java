package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A YAML map read the way Helm fills one of its structures: a key may differ in case, unknown keys are passed over, and
 * a number or boolean serves as text. Errors carry the file and the line.
 */
final class Fields {
    private final String file;
    private final String source;
    private final List<String> path;
    private final Map<String, Object> table;

    private Fields(String file, String source, List<String> path, Map<String, Object> table) {
        this.file = file;
        this.source = source;
        this.path = path;
        this.table = table;
    }

    static Fields read(String file, String source) {
        return new Fields(file, source, List.of(), Yaml.readMap(source, file));
    }

    Map<String, Object> all() {
        return table;
    }

    boolean has(String key) {
        return value(key) != null;
    }

    /** The text under a key, which is empty if there is none. */
    String text(String key) {
        return asText(key, value(key));
    }

    boolean flag(String key) {
        Object value = value(key);
        if (value != null && !(value instanceof Boolean)) {
            throw error(key, "must be true or false");
        }
        return Boolean.TRUE.equals(value);
    }

    List<?> list(String key) {
        Object value = value(key);
        if (value instanceof List<?> list) {
            return list;
        }
        if (value != null) {
            throw error(key, "must be a list");
        }
        return List.of();
    }

    List<String> texts(String key) {
        List<String> texts = new ArrayList<>();
        for (Object element : list(key)) {
            texts.add(asText(key, element));
        }
        return texts;
    }

    Fields map(String key) {
        Object value = value(key);
        Map<String, Object> nested = value == null ? Map.of() : Tables.asTable(value);
        if (nested == null) {
            throw error(key, "must be a map");
        }
        return new Fields(file, source, below(key), nested);
    }

    List<Fields> maps(String key) {
        List<Fields> maps = new ArrayList<>();
        for (Object element : list(key)) {
            Map<String, Object> nested = Tables.asTable(element);
            if (nested == null) {
                throw error(key, "must be a list of maps, with no empty entry");
            }
            List<String> place = below(key);
            place.add(Integer.toString(maps.size()));
            maps.add(new Fields(file, source, place, nested));
        }
        return maps;
    }

    /** Every entry as text, in key order. */
    Map<String, String> asTexts() {
        Map<String, String> texts = new TreeMap<>();
        for (Map.Entry<String, Object> entry : table.entrySet()) {
            texts.put(entry.getKey(), asText(entry.getKey(), entry.getValue()));
        }
        return texts;
    }

    BerthException error(String key, String problem) {
        OptionalInt line = Yaml.lineOf(source, table.containsKey(key) ? below(key) : path);
        String place = line.isPresent() && (table.containsKey(key) || !path.isEmpty()) ? ":" + line.getAsInt() : "";
        return new BerthException(file + place + ": " + String.join(".", below(key)) + " " + problem);
    }

    private @Nullable Object value(String key) {
        Object exact = table.get(key);
        if (exact == null) {
            for (Map.Entry<String, Object> entry : table.entrySet()) {
                if (entry.getKey().equalsIgnoreCase(key)) {
                    return entry.getValue();
                }
            }
        }
        return exact;
    }

    private String asText(String key, @Nullable Object value) {
        if (value instanceof Map || value instanceof List) {
            throw error(key, "must be text, not a " + (value instanceof Map ? "map" : "list"));
        }
        return new Tree(value).text();
    }

    private List<String> below(String key) {
        List<String> longer = new ArrayList<>(path);
        longer.add(key);
        return longer;
    }
}
