package io.jenkins.plugins.berth.engine.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;

/** Builds nodes from the events of a text that is known to be valid. */
final class YamlNodeReader {
    private final Parser parser;
    private final IntFunction<String> places;
    private final Map<String, YamlNode> anchors = new HashMap<>();

    YamlNodeReader(Parser parser, IntFunction<String> places) {
        this.parser = parser;
        this.places = places;
    }

    List<YamlNode> documents() {
        List<YamlNode> documents = new ArrayList<>();
        for (Event event = parser.getEvent(); !event.is(Event.ID.StreamEnd); event = parser.getEvent()) {
            if (event instanceof NodeEvent start) {
                documents.add(node(start));
            }
        }
        documents.removeIf(YamlNode::isNull);
        return documents;
    }

    private YamlNode node(NodeEvent event) {
        if (event instanceof AliasEvent) {
            return Objects.requireNonNull(anchors.get(event.getAnchor()));
        }
        YamlNode node = event instanceof ScalarEvent scalar
                ? new YamlNode(places, line(event), scalar.getValue(), resolve(scalar))
                : new YamlNode(places, line(event), "", event.is(Event.ID.MappingStart) ? map() : list());
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), node);
        }
        return node;
    }

    private Map<String, YamlNode> map() {
        Map<String, YamlNode> map = new LinkedHashMap<>();
        List<YamlNode> merged = new ArrayList<>();
        while (parser.getEvent() instanceof NodeEvent event) {
            YamlNode key = node(event);
            YamlNode value = node((NodeEvent) parser.getEvent());
            if (event instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && key.text().equals("<<")) {
                merged.addAll(value.isList() ? value.items() : List.of(value));
            } else if (map.put(key.text(), value.at(line(event))) != null) {
                throw key.error("the key " + key.text() + " is given twice");
            }
        }
        merged.forEach(other -> other.entries().forEach(map::putIfAbsent));
        return map;
    }

    private List<YamlNode> list() {
        List<YamlNode> list = new ArrayList<>();
        while (parser.getEvent() instanceof NodeEvent item) {
            list.add(node(item));
        }
        return list;
    }

    private static @Nullable Object resolve(ScalarEvent scalar) {
        String text = scalar.getValue();
        boolean typed = scalar.getTag() == null
                ? scalar.isPlain()
                : scalar.getTag().matches("tag:yaml.org,2002:(null|bool|int|float)");
        Object value = typed ? YamlScalars.resolve(text) : text;
        return value instanceof Boolean && !text.equalsIgnoreCase(value.toString()) ? text : value;
    }

    private static int line(Event event) {
        return event.getStartMark().getLine() + 1;
    }
}
