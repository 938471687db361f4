package io.jenkins.plugins.berth.engine.inventory;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Reads what {@code ansible-inventory --list} and inventory scripts print: flat groups, and {@code _meta}. */
final class ListedInventory {
    private static final String META = "_meta";

    private ListedInventory() {}

    /** This format has lists where the YAML format has mappings. */
    static boolean isFormatOf(Mapping document) {
        return document.has(META)
                || document.entries().stream()
                        .anyMatch(entry -> entry.value() instanceof List
                                || (entry.value() instanceof Mapping group
                                        && (group.value("hosts") instanceof List
                                                || group.value("children") instanceof List)));
    }

    static void read(Mapping document, GroupTree tree) {
        for (Mapping.Entry entry : document.entries()) {
            if (!entry.key().equals(META)) {
                group(entry, tree);
            }
        }
        if (document.value(META) instanceof Mapping meta && meta.value("hostvars") instanceof Mapping hosts) {
            for (Mapping.Entry host : hosts.entries()) {
                String name = host.name("host");
                if (tree.members().containsKey(name)) {
                    tree.member(name)
                            .variables()
                            .putAll(host.mapping("the variables of " + name).toVariables());
                }
            }
        }
    }

    private static void group(Mapping.Entry declaration, GroupTree tree) {
        Group group = tree.group(declaration.name("group"));
        Collection<Mapping.Entry> parts = declaration.value() instanceof List
                ? List.of(new Mapping.Entry("hosts", declaration.value(), declaration.place()))
                : declaration.mapping("the group " + group.name).entries();
        for (Mapping.Entry part : parts) {
            Place place = part.place();
            switch (part.key().toString()) {
                case "hosts" -> names(part).forEach(host -> tree.addHost(group, host, 0, Map.of(), place));
                case "children" -> names(part).forEach(child -> tree.addChild(group, tree.group(child), place));
                case "vars" ->
                    part.mapping("the vars of " + group.name)
                            .toVariables()
                            .forEach((name, value) -> tree.setVariable(group, name, value, place));
                default -> throw place.error("the group " + group.name + " can have only hosts, vars and children");
            }
        }
    }

    private static List<String> names(Mapping.Entry part) {
        if (!(part.value() instanceof List<?> items)) {
            throw part.place().error(part.key() + " must be a list of names");
        }
        List<String> names = new ArrayList<>();
        for (Object item : items) {
            String name = Marked.UNSAFE.textOf(Mapping.plain(item)).orElse(item instanceof String text ? text : "");
            if (name.isEmpty()) {
                throw part.place().error(part.key() + " must be a list of names");
            }
            names.add(name);
        }
        return names;
    }
}
