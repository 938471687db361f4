package io.jenkins.plugins.berth.engine.inventory;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Writes the part of an inventory that concerns some hosts. Each variable stays at the level where it was declared, so
 * that it ranks against a playbook's own variables as it did before.
 */
record SubsetWriter(GroupTree tree, VariableFiles groupFiles, VariableFiles hostFiles) {
    Path write(Map<String, Map<String, Object>> overridesByHost, Path folder) throws IOException {
        Map<String, Object> hosts = new LinkedHashMap<>();
        Set<Group> direct = new HashSet<>();
        for (Map.Entry<String, Map<String, Object>> entry : overridesByHost.entrySet()) {
            String host = entry.getKey();
            Map<String, Object> variables =
                    new LinkedHashMap<>(tree.member(host).variables());
            variables.putAll(entry.getValue());
            hosts.put(host, variables);
            direct.addAll(tree.member(host).groups());
            List<Source> files = new ArrayList<>(hostFiles.sourcesOf(host));
            if (!files.isEmpty() && !entry.getValue().isEmpty()) {
                files.add(new Source("overrides", yaml(entry.getValue())));
            }
            copy(files, folder.resolve(VariableFiles.HOSTS), host);
        }
        Set<Group> kept = Group.withAncestors(direct);
        // Hosts get their variables before any other group exists that could share a name with one.
        Map<String, Object> document = new LinkedHashMap<>();
        for (Group group : tree.groups().values()) {
            if (kept.contains(group)) {
                document.put(group.name, declaration(group, kept, hosts));
                copy(groupFiles.sourcesOf(group.name), folder.resolve(VariableFiles.GROUPS), group.name);
            }
        }
        return Files.writeString(folder.resolve("inventory.yml"), yaml(document));
    }

    private static Map<String, Object> declaration(Group group, Set<Group> kept, Map<String, Object> hosts) {
        Map<String, Object> members = new LinkedHashMap<>();
        if (group.name.equals(Group.ALL)) {
            members.putAll(hosts);
        } else {
            hosts.keySet().stream().filter(group.hosts::contains).forEach(host -> members.put(host, Map.of()));
        }
        Map<String, Object> children = new LinkedHashMap<>();
        group.children.stream().filter(kept::contains).forEach(child -> children.put(child.name, Map.of()));
        Map<String, Object> variables = new LinkedHashMap<>(group.variables);
        if (group.priority != 1) {
            variables.put(Group.PRIORITY, group.priority);
        }
        Map<String, Object> declaration = new LinkedHashMap<>();
        declaration.put("hosts", members);
        declaration.put("children", children);
        declaration.put("vars", variables);
        declaration.values().removeIf(Map.of()::equals);
        return declaration;
    }

    private static void copy(List<Source> files, Path parent, String owner) throws IOException {
        for (int i = 0; i < files.size(); i++) {
            Source file = files.get(i);
            String text = file.isVault() || JsonDocument.read(file).isPresent() ? file.text() : YamlTabs.asSpaces(file);
            Path folder = Files.createDirectories(parent.resolve(owner));
            Files.writeString(folder.resolve(String.format(Locale.ROOT, "%05d.yml", i)), text);
        }
    }

    private static String yaml(Map<String, Object> document) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        StringWriter text = new StringWriter();
        new Yaml(options).serialize(node(document), text);
        return text.toString();
    }

    private static Node node(@Nullable Object value) {
        for (Marked marked : Marked.values()) {
            Optional<String> text = marked.textOf(value);
            if (text.isPresent()) {
                return new ScalarNode(new Tag(marked.yamlTag()), text.get(), null, null, ScalarStyle.DOUBLE_QUOTED);
            }
        }
        if (value instanceof Map<?, ?> map) {
            List<NodeTuple> entries = new ArrayList<>();
            map.forEach((key, item) -> entries.add(new NodeTuple(node(key), node(item))));
            return new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK);
        }
        if (value instanceof List<?> list) {
            return new SequenceNode(
                    Tag.SEQ, list.stream().map(SubsetWriter::node).toList(), FlowStyle.BLOCK);
        }
        if (value instanceof String text) {
            boolean word = text.matches("[a-zA-Z_][\\w.-]*") && text.equals(YamlScalars.typed(text));
            return new ScalarNode(Tag.STR, text, null, null, word ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED);
        }
        if (value instanceof Double number) {
            String text = number.toString()
                    .replace("Infinity", ".inf")
                    .replace("NaN", ".nan")
                    .replaceFirst("E(\\d)", "E+$1");
            return new ScalarNode(Tag.FLOAT, text, null, null, ScalarStyle.PLAIN);
        }
        Tag tag = value == null ? Tag.NULL : value instanceof Boolean ? Tag.BOOL : Tag.INT;
        return new ScalarNode(tag, String.valueOf(value), null, null, ScalarStyle.PLAIN);
    }
}
