package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.Events;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Finds an inventory's files and hands each to the reader of its format. */
final class InventoryReader {
    static final List<String> YAML_EXTENSIONS = List.of(".yml", ".yaml", ".json");
    private static final Pattern IGNORED = Pattern.compile(
            "\\..*|(?:host|group)_vars|vars_plugins|.*(?:~|\\.(?:pyc|pyo|swp|bak|rpm|md|txt|rst|orig|cfg|retry))");
    private static final Pattern STARTS_AS_YAML = Pattern.compile("(?:\\{|---|%YAML|[^\\s=]+\\s*:(?:\\s|$))");
    private static final Pattern STARTS_AS_INI = Pattern.compile("\\[[^\\s,]+](?:\\s.*)?|\\w\\S*(?:\\s+\\w+=.*)?");
    private static final String DUMP_IT = "; give Berth the output of ansible-inventory --list instead";

    private final GroupTree tree;
    private final Events events;

    InventoryReader(GroupTree tree, Events events) {
        this.tree = tree;
        this.events = events;
    }

    void read(Path fileOrFolder, int depth) {
        if (!Files.isDirectory(fileOrFolder)) {
            read(Source.read(fileOrFolder));
            return;
        }
        for (Path entry : Source.entriesOf(fileOrFolder, depth)) {
            if (!IGNORED.matcher(Source.nameOf(entry)).matches()) {
                read(entry, depth + 1);
            }
        }
    }

    void read(Source source) {
        String extension = Source.extensionOf(source.name());
        if (source.isVault()) {
            throw source.at(1).error("the whole inventory is encrypted with Ansible Vault" + DUMP_IT);
        }
        if (source.text().startsWith("#!")) {
            throw source.at(1).error("this is an inventory script, which Berth does not run" + DUMP_IT);
        }
        if (extension.equals(".toml")) {
            throw source.at(1).error("TOML inventories are not read" + DUMP_IT);
        }
        String first = source.text()
                .lines()
                .map(String::strip)
                .filter(line -> !IniInventory.isComment(line))
                .findFirst()
                .orElse("");
        boolean structured = STARTS_AS_YAML.matcher(first).lookingAt()
                || (YAML_EXTENSIONS.contains(extension)
                        && !STARTS_AS_INI.matcher(first).matches());
        if (!structured) {
            IniInventory.read(source, tree, events);
            return;
        }
        Mapping document = YamlDocument.read(source, events);
        if (document.value("plugin") instanceof String) {
            throw source.at(1).error("this configures an inventory plugin, which Berth does not run" + DUMP_IT);
        }
        if (first.startsWith("{") && ListedInventory.isFormatOf(document)) {
            ListedInventory.read(document, tree);
        } else {
            YamlInventory.read(document, tree, events);
        }
    }
}
