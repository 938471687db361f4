package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.Events;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The files of one {@code group_vars} or {@code host_vars} folder, by the group or host that they belong to. */
record VariableFiles(Map<String, List<Source>> sources, Map<String, Map<String, Object>> variables) {
    static final String GROUPS = "group_vars";
    static final String HOSTS = "host_vars";
    static final VariableFiles NONE = new VariableFiles(Map.of(), Map.of());

    static VariableFiles read(Path folder, Set<String> owners, Events events) {
        if (!Files.isDirectory(folder)) {
            return NONE;
        }
        // Looking names up in a listing keeps a host called "../x" inside the folder.
        Map<String, Path> entries = new HashMap<>();
        Source.entriesOf(folder, 0).forEach(entry -> entries.put(Source.nameOf(entry), entry));
        VariableFiles files = new VariableFiles(new HashMap<>(), new HashMap<>());
        for (String owner : owners) {
            Stream.concat(Stream.of(""), InventoryReader.YAML_EXTENSIONS.stream())
                    .map(extension -> entries.get(owner + extension))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(entry -> files.add(owner, entry, 0, events));
        }
        return files;
    }

    List<Source> sourcesOf(String owner) {
        return sources.getOrDefault(owner, List.of());
    }

    Map<String, Object> variablesOf(String owner) {
        return variables.getOrDefault(owner, Map.of());
    }

    private void add(String owner, Path path, int depth, Events events) {
        if (Files.isDirectory(path)) {
            Source.entriesOf(path, depth).stream()
                    .filter(VariableFiles::counts)
                    .forEach(entry -> add(owner, entry, depth + 1, events));
            return;
        }
        Source source = Source.read(path);
        sources.computeIfAbsent(owner, key -> new ArrayList<>()).add(source);
        if (source.isVault()) {
            events.warning(path + " is encrypted: Ansible gets it as it is, but Berth cannot see its variables");
        } else {
            variables
                    .computeIfAbsent(owner, key -> new LinkedHashMap<>())
                    .putAll(YamlDocument.read(source, events).toVariables());
        }
    }

    private static boolean counts(Path entry) {
        String name = Source.nameOf(entry);
        String extension = Source.extensionOf(name);
        boolean known = Files.isRegularFile(entry) && InventoryReader.YAML_EXTENSIONS.contains(extension);
        return !name.startsWith(".") && !name.endsWith("~") && (extension.isEmpty() || known);
    }
}
