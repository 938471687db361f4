package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.format.YamlNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The keys that one kind of map may have, and their types. Any other key is refused. */
final class Shape {
    private interface Reader {
        Object read(String key, YamlNode node);
    }

    private final String subject;
    private final Map<String, Reader> readers = new HashMap<>();
    private String shorthand = "";

    /** @param subject such as "a release" */
    Shape(String subject) {
        this.subject = subject;
    }

    Spec read(YamlNode node) {
        if (node.isScalar() && !shorthand.isEmpty()) {
            return Spec.EMPTY.with(shorthand, node.text(), node);
        }
        if (!node.isMap() && !node.isNull()) {
            throw node.error(subject + " must be keys with values");
        }
        Map<String, Spec.Field> fields = new LinkedHashMap<>();
        node.entries().forEach((key, value) -> {
            Reader reader = readers.get(key);
            if (reader == null) {
                throw value.error(key + " is not a key of " + subject + suggestion(key));
            }
            if (!value.isNull()) {
                fields.put(key, new Spec.Field(reader.read(key, value), value));
            }
        });
        return new Spec(fields);
    }

    /** A string in place of the map is the value of this key. */
    Shape shortFor(String key) {
        shorthand = key;
        return this;
    }

    Shape including(Shape other) {
        readers.putAll(other.readers);
        return this;
    }

    Shape texts(String keys) {
        return add(keys, Shape::text);
    }

    Shape flags(String keys) {
        return add(keys, Shape::flag);
    }

    Shape numbers(String keys) {
        return add(keys, (key, node) -> {
            if (node.plain() instanceof Integer number && number >= 0) {
                return number;
            }
            throw node.error(key + " must be a whole number, 0 or more");
        });
    }

    Shape choice(String key, String choices) {
        return add(key, (same, node) -> oneOf(key, node, choices));
    }

    Shape choices(String key, String choices) {
        return add(key, (same, node) -> {
            items(key, node).forEach(item -> oneOf(key, item, choices));
            return items(key, node);
        });
    }

    Shape textLists(String keys) {
        return add(keys, (key, node) -> {
            items(key, node).forEach(item -> text("each item of " + key, item));
            return items(key, node);
        });
    }

    Shape textOrList(String key) {
        return add(key, (same, node) -> node.isScalar() ? List.of(node) : items(key, node));
    }

    Shape textMaps(String keys) {
        return add(keys, (key, node) -> {
            entries(key, node).forEach(Shape::text);
            return node.entries();
        });
    }

    /** Lists whose items are file names or maps. */
    Shape sources(String keys) {
        return add(keys, (key, node) -> {
            for (YamlNode item : items(key, node)) {
                if (item.isList()) {
                    throw item.error("each item of " + key + " must be a file's name or keys with values");
                }
            }
            return items(key, node);
        });
    }

    Shape one(String key, Shape shape) {
        return add(key, (same, node) -> shape.read(node));
    }

    Shape each(String keys, Shape shape) {
        return add(keys, (key, node) -> readAll(shape, items(key, node)));
    }

    Shape oneOrEach(String key, Shape shape) {
        return add(key, (same, node) -> readAll(shape, node.isMap() ? List.of(node) : items(key, node)));
    }

    Shape named(String key, Shape shape) {
        return add(key, (same, node) -> {
            Map<String, Spec> specs = new LinkedHashMap<>();
            entries(key, node).forEach((name, value) -> specs.put(name, shape.read(value)));
            return specs;
        });
    }

    /** Keys of Helmfile that are refused unless they are off or empty, and so ask for nothing. */
    Shape unsupported(String keys) {
        return add(keys, (key, node) -> {
            if (!List.of(false, 0, "", List.of(), Map.of()).contains(node.plain())) {
                throw node.error("Berth does not support the key " + key + " of " + subject);
            }
            return false;
        });
    }

    static boolean flag(String key, YamlNode node) {
        return switch (node.text().strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "y", "on" -> true;
            case "false", "no", "n", "off" -> false;
            default -> throw node.error(key + " must be true or false");
        };
    }

    private Shape add(String keys, Reader reader) {
        for (String key : keys.split(" ")) {
            readers.put(key, reader);
        }
        return this;
    }

    private String suggestion(String key) {
        return readers.keySet().stream()
                .filter(known -> Stream.of(key, key + "s").anyMatch(known::equalsIgnoreCase))
                .findFirst()
                .map(known -> "; did you mean " + known + "?")
                .orElse("");
    }

    private static List<Spec> readAll(Shape shape, List<YamlNode> nodes) {
        for (YamlNode node : nodes) {
            if (node.isMap() && node.entries().values().stream().allMatch(YamlNode::isNull)) {
                throw node.error(shape.subject + " cannot be empty");
            }
        }
        return nodes.stream().map(shape::read).toList();
    }

    private static String oneOf(String key, YamlNode node, String choices) {
        if (!List.of(choices.split(" ")).contains(node.text())) {
            throw node.error(key + " cannot be \"" + node.text() + "\"; it is one of " + choices.replace(" ", ", "));
        }
        return node.text();
    }

    private static String text(String key, YamlNode node) {
        if (node.isMap() || node.isList()) {
            throw node.error(key + " must be a string");
        }
        return node.text();
    }

    private static List<YamlNode> items(String key, YamlNode node) {
        if (!node.isList()) {
            throw node.error(key + " must be a list");
        }
        return node.items().stream().filter(item -> !item.isNull()).toList();
    }

    private static Map<String, YamlNode> entries(String key, YamlNode node) {
        if (!node.isMap()) {
            throw node.error(key + " must be keys with values");
        }
        return node.entries();
    }
}
