package io.jenkins.plugins.berth.engine.format;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A class of its own, so that Jackson's object mapper loads only for a chart that reads TOML. */
final class TomlReader {
    private static final TomlMapper MAPPER = new TomlMapper();

    private TomlReader() {}

    static Map<String, Object> read(String text, String name) {
        Limits.checkInput(text, name);
        try {
            return new Tree(plain(MAPPER.readTree(Utf8.withoutByteOrderMark(text)), 0)).map();
        } catch (JacksonException e) {
            JsonLocation place = e.getLocation();
            throw new BerthException(name + (place == null ? "" : ":" + place.getLineNr()) + ": invalid TOML");
        }
    }

    private static Object plain(JsonNode node, int depth) {
        Limits.checkDepth(depth);
        if (node.isObject()) {
            Map<String, Object> table = new LinkedHashMap<>();
            node.properties().forEach(entry -> table.put(entry.getKey(), plain(entry.getValue(), depth + 1)));
            return table;
        }
        if (node.isArray()) {
            List<Object> items = new ArrayList<>();
            node.forEach(item -> items.add(plain(item, depth + 1)));
            return items;
        }
        if (node.isIntegralNumber() && node.canConvertToLong()) {
            return node.longValue();
        }
        if (node.isNumber()) {
            return node.doubleValue();
        }
        return node.isBoolean() ? node.booleanValue() : node.asText();
    }
}
