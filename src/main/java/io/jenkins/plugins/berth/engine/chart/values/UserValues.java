package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The values that a user asks for, not read yet, so that the request can travel to where the files are. Later sources
 * win: files, the literal map, then {@code --set-json}, {@code --set}, {@code --set-string}, {@code --set-file} and
 * {@code --set-literal}.
 */
public final class UserValues implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<String> files;
    private final Map<String, Object> literal;
    private final Map<SetFlag, List<String>> flags = new EnumMap<>(SetFlag.class);

    private UserValues(Builder builder) {
        files = List.copyOf(builder.files);
        literal = Tree.copy(builder.literal);
        for (Map.Entry<SetFlag, List<String>> flag : builder.flags.entrySet()) {
            flags.put(flag.getKey(), List.copyOf(flag.getValue()));
        }
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Reads the values where there is no standard input and no proxy. */
    public LoadedValues load(Path folder) {
        return load(folder, InputStream.nullInputStream(), Map.of());
    }

    /** Reads the values. File names are relative to the folder; the environment names proxies for addresses. */
    public LoadedValues load(Path folder, InputStream standardInput, Map<String, String> environment) {
        ValueFiles reader = new ValueFiles(folder, standardInput, environment);
        Map<String, Object> values = new LinkedHashMap<>();
        List<ValueOrigins> layers = new ArrayList<>();
        for (String file : files) {
            String name = ValueFiles.shown(file);
            String text = Utf8.decode(reader.read(file), name);
            Tree.mergeInto(values, Yaml.readValues(text, name));
            layers.add(new FileOrigins(name, text));
        }
        merge(values, Tree.copy(literal), "values", layers);
        for (Map.Entry<SetFlag, List<String>> entry : flags.entrySet()) {
            SetFlag flag = entry.getKey();
            for (String text : entry.getValue()) {
                if (flag == SetFlag.JSON && text.strip().startsWith("{")) {
                    merge(values, Tree.of(Json.readValue(text, flag.spelling())).map(), flag.spelling(), layers);
                    continue;
                }
                for (Assignment assignment : SetParser.parse(flag, text, reader)) {
                    assignment.applyTo(values);
                    layers.add(new AssignedPath(flag.spelling(), assignment.keys()));
                }
            }
        }
        return new LoadedValues(values, layers);
    }

    private static void merge(
            Map<String, Object> values, Map<String, Object> top, String source, List<ValueOrigins> layers) {
        addLeaves(top, List.of(), source, layers);
        Tree.mergeInto(values, top);
    }

    private static void addLeaves(
            Map<String, Object> map, List<String> above, String source, List<ValueOrigins> layers) {
        for (Map.Entry<String, Object> entry : map.entrySet()) {
            List<String> path = new ArrayList<>(above);
            path.add(entry.getKey());
            Map<String, Object> below = Tree.of(entry.getValue()).map();
            if (below.isEmpty()) {
                layers.add(new AssignedPath(source, path));
            }
            addLeaves(below, path, source, layers);
        }
    }

    /** Collects sources. Each method may be called many times. */
    public static final class Builder {
        private final List<String> files = new ArrayList<>();
        private final Map<String, Object> literal = new LinkedHashMap<>();
        private final Map<SetFlag, List<String>> flags = new EnumMap<>(SetFlag.class);

        private Builder() {}

        /** A YAML file, an HTTP address, or {@code -} for standard input. */
        public Builder file(String name) {
            files.add(name);
            return this;
        }

        /** Nested maps, lists and scalars, taken as they are: no key is split at dots, no text at commas. */
        public Builder literal(Map<?, ?> values) {
            Tree.mergeInto(literal, LiteralValues.plain(values));
            return this;
        }

        /** As {@code --set}. */
        public Builder set(String assignments) {
            return add(SetFlag.TYPED, assignments);
        }

        /** As {@code --set-string}. */
        public Builder setString(String assignments) {
            return add(SetFlag.STRING, assignments);
        }

        /** As {@code --set-json}. */
        public Builder setJson(String assignments) {
            return add(SetFlag.JSON, assignments);
        }

        /** As {@code --set-file}. */
        public Builder setFile(String assignments) {
            return add(SetFlag.FILE, assignments);
        }

        /** As {@code --set-literal}. */
        public Builder setLiteral(String assignment) {
            return add(SetFlag.LITERAL, assignment);
        }

        public UserValues build() {
            return new UserValues(this);
        }

        private Builder add(SetFlag flag, String text) {
            List<String> texts = flags.getOrDefault(flag, new ArrayList<>());
            texts.add(text);
            flags.put(flag, texts);
            return this;
        }
    }
}
