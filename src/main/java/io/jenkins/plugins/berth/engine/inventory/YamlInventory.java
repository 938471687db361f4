package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.Events;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the YAML format: nested groups, each with mappings of {@code hosts}, {@code vars} and {@code children}. */
final class YamlInventory {
    private final GroupTree tree;
    private final Events events;

    private YamlInventory(GroupTree tree, Events events) {
        this.tree = tree;
        this.events = events;
    }

    static void read(Mapping document, GroupTree tree, Events events) {
        YamlInventory reader = new YamlInventory(tree, events);
        for (Mapping.Entry entry : document.entries()) {
            if (entry.value() == null || entry.value() instanceof Mapping) {
                reader.group(entry);
            } else {
                events.warning(entry.place() + ": " + entry.key() + " is skipped, since a group must be a mapping");
            }
        }
    }

    private Group group(Mapping.Entry declaration) {
        Group group = tree.group(declaration.name("group"));
        if (declaration.value() != null && !(declaration.value() instanceof Mapping)) {
            events.warning(declaration.place() + ": what follows " + group.name + " is skipped, as it is no mapping");
            return group;
        }
        for (Mapping.Entry part : declaration.mapping("the group " + group.name).entries()) {
            switch (part.key().toString()) {
                case "hosts" -> entriesOf(part, group).forEach(host -> hosts(group, host));
                case "children" ->
                    entriesOf(part, group).forEach(child -> tree.addChild(group, group(child), child.place()));
                case "vars" -> entriesOf(part, group).forEach(variable -> variable(group, variable));
                default ->
                    events.warning(part.place() + ": " + part.key() + " is skipped, since the group " + group.name
                            + " can have only hosts, vars and children");
            }
        }
        return group;
    }

    private void hosts(Group group, Mapping.Entry host) {
        String pattern = host.name("host");
        Map<String, Object> variables = isNothing(host.value())
                ? Map.of()
                : host.mapping("the variables of " + pattern).toVariables();
        tree.addHosts(group, HostSpec.of(pattern, host.place()), variables, host.place());
    }

    private static boolean isNothing(@Nullable Object value) {
        return "".equals(value) || List.of().equals(value);
    }

    private void variable(Group group, Mapping.Entry variable) {
        tree.setVariable(group, variable.key().toString(), Mapping.plain(variable.value()), variable.place());
    }

    /** One name may stand in place of a mapping. */
    private static Collection<Mapping.Entry> entriesOf(Mapping.Entry part, Group group) {
        return part.value() instanceof String name
                ? List.of(new Mapping.Entry(name, null, part.place()))
                : part.mapping("the " + part.key() + " of " + group.name).entries();
    }
}
