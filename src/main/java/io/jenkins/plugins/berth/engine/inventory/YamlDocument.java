package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Reads Ansible's dialect of YAML, which types values unlike Helm's and has tags of its own. */
final class YamlDocument {
    private static final String CORE = "tag:yaml.org,2002:";
    private static final String UNKNOWN_TAG = "unknown tag; put a value that starts with ! in quotes";

    private record Anchored(@Nullable Object value, long size, int height) {}

    private final Source source;
    private final Events events;
    private final Parser parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long size;
    private int deepest;

    private YamlDocument(Source source, Events events) {
        this.source = source;
        this.events = events;
        parser = new ParserImpl(Yaml.input(YamlTabs.asSpaces(source), source.name()), new LoaderOptions());
    }

    /** Like Ansible, takes the text as JSON if it is JSON: the two disagree on numbers such as {@code 1e3}. */
    static Mapping read(Source source, Events events) {
        return JsonDocument.read(source).orElseGet(() -> new YamlDocument(source, events).top());
    }

    private Mapping top() {
        try {
            parser.getEvent();
            if (parser.getEvent().is(Event.ID.StreamEnd)) {
                return new Mapping();
            }
            Place start = placeOf(parser.peekEvent());
            Object value = node(0, false);
            parser.getEvent();
            if (!parser.checkEvent(Event.ID.StreamEnd)) {
                throw placeOf(parser.peekEvent()).error("a second YAML document starts here; Ansible reads only one");
            }
            return new Mapping.Entry("", value, start).mapping("the file");
        } catch (MarkedYAMLException e) {
            // Neither the message nor the cause is passed on: they quote the line.
            throw source.at(e.getProblemMark().getLine() + 1).error("invalid YAML: " + e.getProblem());
        } catch (YAMLException | IllegalArgumentException e) {
            throw new BerthException(source.name() + ": invalid YAML");
        }
    }

    private @Nullable Object node(int depth, boolean insideUnsafe) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        Place place = placeOf(event);
        if (event instanceof AliasEvent) {
            Anchored anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw place.error("an alias of no earlier anchor; put a value that starts with * in quotes");
            }
            count(anchored.size(), depth + anchored.height(), place);
            return anchored.value();
        }
        long sizeBefore = size;
        int deepestBefore = deepest;
        deepest = depth;
        count(1, depth, place);
        Object value = event instanceof ScalarEvent scalar
                ? scalar(scalar, place, insideUnsafe)
                : collection((CollectionStartEvent) event, depth, insideUnsafe);
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), new Anchored(value, size - sizeBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return value;
    }

    private void count(long values, int depth, Place place) {
        size += values;
        deepest = Math.max(deepest, depth);
        if (size > Limits.VALUES) {
            throw place.error("with its aliases expanded, the file passes the limit of " + Limits.VALUES + " values");
        }
        if (depth > Limits.DEPTH) {
            throw place.error("nested deeper than the limit of " + Limits.DEPTH + " levels");
        }
    }

    private Object collection(CollectionStartEvent start, int depth, boolean insideUnsafe) {
        String tag = start.getTag();
        boolean unsafe = insideUnsafe || Marked.UNSAFE.yamlTag().equals(tag);
        if (tag != null && !unsafe && !tag.equals(CORE + "map") && !tag.equals(CORE + "seq")) {
            throw placeOf(start).error(UNKNOWN_TAG);
        }
        Object value = start.is(Event.ID.MappingStart) ? mapping(depth + 1, unsafe) : sequence(depth + 1, unsafe);
        parser.getEvent();
        return value;
    }

    private List<Object> sequence(int depth, boolean unsafe) {
        List<Object> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth, unsafe));
        }
        return items;
    }

    private Mapping mapping(int depth, boolean unsafe) {
        Mapping own = new Mapping();
        Mapping merged = new Mapping();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            Place place = placeOf(parser.peekEvent());
            boolean merge = parser.peekEvent() instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && scalar.getValue().equals("<<");
            Object key = Objects.requireNonNullElse(node(depth, false), "null");
            if (key instanceof Mapping || key instanceof List || key instanceof Map) {
                throw place.error("a key must be one value; put text that starts with {{ or [ in quotes");
            }
            Mapping.Entry entry = new Mapping.Entry(key, node(depth, unsafe), place);
            if (merge) {
                merge(entry, merged);
            } else if (!own.put(entry)) {
                events.warning(place + ": \"" + key + "\" is given twice; the last one counts");
            }
        }
        if (merged.entries().isEmpty()) {
            return own;
        }
        own.entries().forEach(merged::put);
        return merged;
    }

    private static void merge(Mapping.Entry entry, Mapping into) {
        List<?> parts = entry.value() instanceof List<?> list ? list : Collections.singletonList(entry.value());
        for (int i = parts.size() - 1; i >= 0; i--) {
            if (!(parts.get(i) instanceof Mapping part)) {
                throw entry.place().error("<< takes a mapping or a list of mappings");
            }
            part.entries().forEach(into::put);
        }
    }

    private static @Nullable Object scalar(ScalarEvent event, Place place, boolean unsafe) {
        String text = event.getValue();
        Source.requireUtf8(text, place);
        Object value =
                switch (Objects.requireNonNullElse(event.getTag(), "")) {
                    case "" -> event.isPlain() ? YamlScalars.typed(text) : text;
                    case "!", CORE + "int", CORE + "bool", CORE + "null" -> YamlScalars.typed(text);
                    case CORE + "float" ->
                        YamlScalars.typed(text) instanceof Number number ? (Object) number.doubleValue() : text;
                    case CORE + "str", CORE + "timestamp", CORE + "python/unicode" -> text;
                    case "!vault", "!vault-encrypted" -> Marked.VAULT.mark(text);
                    case "!unsafe" -> Marked.UNSAFE.mark(text);
                    default -> throw place.error(UNKNOWN_TAG);
                };
        return unsafe && value instanceof String ? Marked.UNSAFE.mark(text) : value;
    }

    private Place placeOf(Event event) {
        return source.at(event.getStartMark().getLine() + 1);
    }
}
