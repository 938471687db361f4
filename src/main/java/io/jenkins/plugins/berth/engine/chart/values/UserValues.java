package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import io.jenkins.plugins.berth.engine.program.Sops;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values that a user asks for, not read yet, so that the request can travel to where the files are. Later sources
 * win: files, secret files, the literal map, then {@code --set-json}, {@code --set}, {@code --set-string}, {@code --set-file} and
 * {@code --set-literal}.
 */
public final class UserValues implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<String> files;
    private final Map<String, Object> literal;
    private final Map<SetFlag, List<String>> flags = new EnumMap<>(SetFlag.class);
    // Null in what an earlier version serialized.
    private final @Nullable List<String> secretFiles;
    private final @Nullable Map<String, String> secretTexts;
    private final @Nullable List<String> secretPaths;
    private final @Nullable Face face;

    private UserValues(Builder builder) {
        secretFiles = List.copyOf(builder.secretFiles);
        secretTexts = Map.copyOf(builder.secretTexts);
        secretPaths = List.copyOf(builder.secretPaths);
        face = builder.face;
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
        return load(folder, standardInput, environment, ProgramRunner.refusing("no program may run here"));
    }

    /** Also decrypts the files that SOPS encrypted, and marks what was encrypted as secret. */
    public LoadedValues load(
            Path folder, InputStream standardInput, Map<String, String> environment, ProgramRunner programs) {
        List<List<String>> encrypted = new ArrayList<>();
        ValueFiles reader = new ValueFiles(folder, standardInput, environment);
        Map<String, Object> values = new LinkedHashMap<>();
        List<ValueOrigins> layers = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        List<String> secretInFiles = new ArrayList<>();
        List<String> allFiles = new ArrayList<>(files);
        allFiles.addAll(secretFiles == null ? List.of() : secretFiles);
        for (int i = 0; i < allFiles.size(); i++) {
            String file = Sops.fileName(allFiles.get(i));
            boolean secret = i >= files.size();
            String name = ValueFiles.shown(file);
            String given = secret && secretTexts != null ? secretTexts.get(file) : null;
            String text = given == null ? Utf8.decode(reader.read(file), name) : given;
            Sops.Decrypted clear = Sops.open(text, name, programs);
            encrypted.addAll(clear.secretPaths());
            Map<String, Object> read = Yaml.readValues(clear.text(), name);
            if (secret) {
                addLeafPaths(read, List.of(), secretInFiles);
            }
            Tree.mergeInto(values, read);
            layers.add(new FileOrigins(name, text));
        }
        merge(values, Tree.copy(literal), "values", layers);
        Face terms = face == null ? Face.TERMINAL : face;
        for (Map.Entry<SetFlag, List<String>> entry : flags.entrySet()) {
            SetFlag flag = entry.getKey();
            for (String text : entry.getValue()) {
                if (flag == SetFlag.JSON && text.strip().startsWith("{")) {
                    merge(
                            values,
                            Tree.of(Json.readValue(text, flag.nameIn(terms))).map(),
                            flag.nameIn(terms),
                            layers);
                    continue;
                }
                for (Assignment assignment : SetParser.parse(flag, terms, text, reader, warnings)) {
                    assignment.applyTo(values);
                    layers.add(new AssignedPath(flag.nameIn(terms), assignment.keys()));
                }
            }
        }
        List<String> secret = new ArrayList<>(secretPaths == null ? List.of() : secretPaths);
        for (String path : secretInFiles) {
            if (ValuePath.parse(path).in(values).exists()) {
                secret.add(path);
            }
        }
        return new LoadedValues(values, layers, secret, warnings).withSecrets(encrypted);
    }

    /** Leaves and lists, since other sources add keys that are not secret to the same maps. */
    private static void addLeafPaths(Map<String, Object> map, List<Object> above, List<String> paths) {
        for (Map.Entry<String, Object> entry : map.entrySet()) {
            List<Object> steps = new ArrayList<>(above);
            steps.add(entry.getKey());
            if (entry.getKey().isEmpty() || steps.size() >= SetParser.MAX_KEYS) {
                // No path can name it, so the map around it counts as a whole.
                paths.add(new ValuePath(above).toString());
            } else if (entry.getValue() instanceof Map) {
                addLeafPaths(Tree.of(entry.getValue()).map(), steps, paths);
            } else if (entry.getValue() != null) {
                paths.add(new ValuePath(steps).toString());
            }
        }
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
        private final List<String> secretFiles = new ArrayList<>();
        private final Map<String, String> secretTexts = new HashMap<>();
        private final List<String> secretPaths = new ArrayList<>();
        private final Map<String, Object> literal = new LinkedHashMap<>();
        private final Map<SetFlag, List<String>> flags = new EnumMap<>(SetFlag.class);
        private Face face = Face.TERMINAL;

        private Builder() {}

        /** Whose names for the sources errors and warnings are to use. */
        public Builder wordedFor(Face value) {
            face = value;
            return this;
        }

        /** A YAML file, an HTTP address, or {@code -} for standard input. */
        public Builder file(String name) {
            files.add(name);
            return this;
        }

        /** As {@link #file}, and its values are secret. */
        public Builder secretFile(String name) {
            secretFiles.add(name);
            return this;
        }

        /** As {@link #secretFile}, for a file that has been read already. The name is for messages. */
        public Builder secretText(String name, String yaml) {
            secretTexts.put(name, yaml);
            return secretFile(name);
        }

        /** Marks what any source sets at or below a {@link ValuePath} as secret. */
        public Builder secretPath(String path) {
            secretPaths.add(ValuePath.parse(path).toString());
            return this;
        }

        /** As {@link #literal}, and the values are secret. */
        public Builder secretLiteral(Map<?, ?> values) {
            addLeafPaths(LiteralValues.plain(values), List.of(), secretPaths);
            return literal(values);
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
