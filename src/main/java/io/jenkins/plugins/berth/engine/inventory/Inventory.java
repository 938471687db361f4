package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** An Ansible inventory that has been read and checked in full. It does not change, and may be shared by threads. */
public final class Inventory {
    private static final Set<String> SET_BY_ANSIBLE = Set.of(
            "inventory_hostname",
            "inventory_hostname_short",
            "inventory_file",
            "inventory_dir",
            "group_names",
            "groups");

    private final String name;
    private final GroupTree tree;
    private final VariableFiles groupFiles;
    private final VariableFiles hostFiles;

    private Inventory(String name, GroupTree tree, VariableFiles groupFiles, VariableFiles hostFiles) {
        this.name = name;
        this.tree = tree;
        this.groupFiles = groupFiles;
        this.hostFiles = hostFiles;
    }

    /** Reads a file or a folder of them, and the {@code group_vars} and {@code host_vars} there. */
    public static Inventory read(Path fileOrFolder, Events events) {
        GroupTree tree = new GroupTree(events);
        new InventoryReader(tree, events).read(fileOrFolder, 0);
        tree.finish();
        Function<String, Path> beside =
                Files.isDirectory(fileOrFolder) ? fileOrFolder::resolve : fileOrFolder::resolveSibling;
        return new Inventory(
                fileOrFolder.toString(),
                tree,
                VariableFiles.read(
                        beside.apply(VariableFiles.GROUPS), tree.groups().keySet(), events),
                VariableFiles.read(
                        beside.apply(VariableFiles.HOSTS), tree.members().keySet(), events));
    }

    /** Reads a stream to its end, and no file. */
    public static Inventory read(String name, InputStream in, Events events) {
        try {
            return parse(name, Source.read(name, in).text(), events);
        } catch (IOException e) {
            throw new BerthException("cannot read " + name + ": " + e, e);
        }
    }

    /** Reads text in any of the formats, and no file. Messages call it by the name. */
    public static Inventory parse(String name, String text, Events events) {
        return parse(name, Map.of(name, text), events);
    }

    /** Reads several texts as one inventory, in the order of their names. */
    public static Inventory parse(String name, Map<String, String> textsByName, Events events) {
        GroupTree tree = new GroupTree(events);
        InventoryReader reader = new InventoryReader(tree, events);
        new TreeMap<>(textsByName).forEach((part, text) -> reader.read(new Source(part, text)));
        tree.finish();
        return new Inventory(name, tree, VariableFiles.NONE, VariableFiles.NONE);
    }

    /** Where it came from, for messages. */
    public String name() {
        return name;
    }

    /** The hosts that match, in Ansible's order. A term that matches nothing is a warning. */
    public List<Host> select(String pattern, Events events) {
        Set<String> names = new HostPattern(tree, events).select(pattern);
        Inheritance inheritance = new Inheritance(
                names.stream()
                        .flatMap(host -> tree.member(host).groups().stream())
                        .collect(Collectors.toSet()),
                groupFiles);
        Map<Set<Group>, Shared> byGroups = new HashMap<>();
        List<Host> hosts = new ArrayList<>();
        for (String host : names) {
            GroupTree.Member member = tree.member(host);
            Shared shared = byGroups.computeIfAbsent(member.groups(), groups -> Shared.by(groups, inheritance));
            Map<String, Object> own = new HashMap<>(member.variables());
            own.putAll(hostFiles.variablesOf(host));
            own.keySet().removeAll(SET_BY_ANSIBLE);
            hosts.add(new Host(host, shared.groups(), new HostVariables(shared.variables(), own)));
        }
        return List.copyOf(hosts);
    }

    /**
     * Writes an inventory of just some hosts, with their groups and variable files, into an empty folder.
     *
     * @param overridesByHost the hosts, each with any variables that are to win over its own
     * @return the file to give to Ansible
     */
    public Path writeSubset(Map<String, Map<String, Object>> overridesByHost, Path folder) {
        try {
            return new SubsetWriter(tree, groupFiles, hostFiles).write(overridesByHost, folder);
        } catch (IOException e) {
            throw new BerthException("cannot write an inventory to " + folder + ": " + e, e);
        }
    }

    /** What hosts of the same groups have in common. */
    private record Shared(List<String> groups, Map<String, Object> variables) {
        static Shared by(Set<Group> groups, Inheritance inheritance) {
            Map<String, Object> variables = inheritance.variablesFrom(groups);
            variables.keySet().removeAll(SET_BY_ANSIBLE);
            return new Shared(new GroupNames(groups), variables);
        }
    }
}
