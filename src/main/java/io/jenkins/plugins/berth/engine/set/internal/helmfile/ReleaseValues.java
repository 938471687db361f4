package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.chart.values.ValueOrigins;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import io.jenkins.plugins.berth.engine.program.Sops;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Merges a release's {@code values}, {@code secrets} and {@code set}, as Helm does with what Helmfile passes it. */
public final class ReleaseValues {
    private final Workspace workspace;
    private final Release release;
    private final Map<String, Object> values = new LinkedHashMap<>();
    private final Deque<ValueOrigins> origins = new ArrayDeque<>();
    private final List<List<String>> encrypted = new ArrayList<>();

    public ReleaseValues(Workspace workspace, Release release) {
        this.workspace = workspace;
        this.release = release;
    }

    static void checkEncrypted(List<List<String>> secrets, YamlNode entry) {
        if (secrets.isEmpty()) {
            throw entry.error(
                    "this is listed under secrets, but SOPS did not encrypt it; encrypt it, or list it under values");
        }
    }

    /** Call it once. */
    public LoadedValues load() {
        release.spec().nodes("values").forEach(entry -> add(entry, false));
        release.spec().nodes("secrets").forEach(entry -> add(entry, true));
        UserValues.Builder all = UserValues.builder().literal(values);
        release.spec().specs("set").forEach(item -> assign(item, all::set, all));
        release.spec().specs("setString").forEach(item -> assign(item, all::setString, all));
        for (Spec item : release.spec().specs("env")) {
            if (!workspace.variables.containsKey(item.text("value"))) {
                throw item.start().error("the environment variable " + item.text("value") + " is not set");
            }
            assign(item.with("value", workspace.variable(item.text("value")), item.start()), all::set, all);
        }
        LoadedValues loaded =
                all.build().load(release.state().directory(), InputStream.nullInputStream(), workspace.variables);
        ValueOrigins places = path ->
                origins.stream().flatMap(layer -> layer.origin(path).stream()).findFirst();
        Map<String, Object> merged = loaded.values();
        SecretReferences.refuse(merged, path -> places.origin(path).orElseGet(release::place));

        return loaded.withOrigins(places).withSecrets(encrypted);
    }

    private void add(YamlNode entry, boolean secret) {
        if (entry.isMap()) {
            Sops.Decrypted clear = workspace.decrypt(Yaml.writePretty(entry.plain()), entry::place);
            add(clear.text(), release.name(), clear.secretPaths(), secret, entry);
            origins.push(path -> placeWithin(entry, path));
            return;
        }
        YamlNode name = entry.withText(release.spec().text("valuesPathPrefix") + entry.text());
        List<Path> files = workspace.find(
                release.state().directory(), name, release.state().missingFileHandler(release.spec()));
        if (files.size() > 1) {
            throw entry.error("a release's values cannot be a glob that matches several files");
        }
        for (Path file : files) {
            SourceText source = workspace.read(file, release::templateData);
            add(source.text(), source.shown(), source.secrets(), secret, entry);
            origins.push(ValueOrigins.ofFile(source.shown(), source.text()));
        }
    }

    private void add(String text, String name, List<List<String>> secrets, boolean secret, YamlNode entry) {
        if (secret) {
            checkEncrypted(secrets, entry);
        }
        encrypted.addAll(secrets);
        Tree.mergeInto(values, Yaml.readValues(text, name));
    }

    private static Optional<String> placeWithin(YamlNode map, List<String> path) {
        YamlNode node = map;
        for (int i = 0; i < path.size() && node.isMap(); i++) {
            node = node.entries().get(path.get(i));
            if (node == null) {
                return Optional.empty();
            }
        }
        return Optional.of(node.place());
    }

    private void assign(Spec item, Consumer<String> flag, UserValues.Builder all) {
        String name = item.text("name");
        String key = escaped(name) + "=";
        if (name.isEmpty()) {
            throw item.start().error("an item of set needs a name");
        } else if (!item.text("value").isEmpty()) {
            flag.accept(key + escaped(item.text("value")));
        } else if (!item.text("file").isEmpty()) {
            all.setFile(key + item.text("file").replace("\\", "\\\\"));
        } else if (!item.texts("values").isEmpty()) {
            flag.accept(item.texts("values").stream()
                    .map(ReleaseValues::escaped)
                    .collect(Collectors.joining(",", key + "{", "}")));
        } else {
            workspace.events.warning(
                    item.start().place() + ": " + name + " is not set, as Helmfile passes over an empty value");
            return;
        }
        String dotted = name.replaceAll("\\[(\\d+)]", ".$1").replace("\\", "") + ".";
        origins.push(path -> (String.join(".", path) + ".").startsWith(dotted)
                ? Optional.of(item.start().place())
                : Optional.empty());
    }

    private static String escaped(String text) {
        return text.replaceAll("[{},]", "\\\\$0");
    }
}
