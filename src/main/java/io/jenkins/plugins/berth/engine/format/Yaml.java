package io.jenkins.plugins.berth.engine.format;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * YAML as Helm and Kubernetes read and write it: YAML 1.1 scalars, keys turned into strings, the last of duplicate
 * keys. What is read is modifiable and keeps the file's order. Bad input throws a {@link BerthException} that reads
 * {@code name:line: cause}.
 */
public final class Yaml {
    private Yaml() {}

    /** Reads a values file: every number is a Double, and each document is laid over the ones before it. */
    public static Map<String, Object> readValues(String text, String name) {
        // Helm reads values line by line, which gives a block of text at the very end its line break.
        YamlReader reader = new YamlReader(text.endsWith("\n") ? text : text + "\n", name, Numbers.DOUBLES);
        Map<String, Object> values = new LinkedHashMap<>();
        while (reader.hasDocument()) {
            Tree.mergeInto(values, reader.mapDocument());
        }
        return values;
    }

    /** Reads the first document as {@code fromYaml} does: every number is a Double, and the rest is not looked at. */
    public static @Nullable Object readValue(String text, String name) {
        YamlReader reader = new YamlReader(text, name, Numbers.DOUBLES);
        return reader.hasDocument() ? reader.document() : null;
    }

    /** Reads the first document, which must be a map or empty, of a manifest or a settings file. Integers are Longs. */
    public static Map<String, Object> readMap(String text, String name) {
        YamlReader reader = new YamlReader(text, name, Numbers.EXACT);
        return reader.hasDocument() ? reader.mapDocument() : new LinkedHashMap<>();
    }

    /** Reads every document that is not empty. Integers are Longs. */
    public static List<Object> readDocuments(String text, String name) {
        YamlReader reader = new YamlReader(text, name, Numbers.EXACT);
        List<Object> documents = new ArrayList<>();
        while (reader.hasDocument()) {
            Object document = reader.document();
            if (document != null) {
                documents.add(document);
            }
        }
        return documents;
    }

    /** The line on which a readable text last sets a path of keys and list indexes ("ports", "0", "name"). */
    public static OptionalInt lineOf(String text, List<String> path) {
        return YamlLocator.lineOf(text, path);
    }

    /** Input for SnakeYAML's own scanner, for another dialect. It takes linear time, and keeps text out of errors. */
    public static StreamReader input(String text, String name) {
        return new YamlText(text, name);
    }

    /** Writes as {@code toYaml} does, but with the final line break that the template function cuts off. */
    public static String write(@Nullable Object value) {
        return YamlWriter.write(value, YamlDialect.STANDARD);
    }

    /** Writes as {@code toYamlPretty} does (lists indented, no folding), also with the final line break. */
    public static String writePretty(@Nullable Object value) {
        return YamlWriter.write(value, YamlDialect.PRETTY);
    }
}
