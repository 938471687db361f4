package io.jenkins.plugins.berth.engine.inventory;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** A group as the inventory declares it. Only {@link GroupTree} changes it, and only while files are being read. */
final class Group {
    static final String ALL = "all";
    static final String UNGROUPED = "ungrouped";
    static final String PRIORITY = "ansible_group_priority";

    /** From the group whose variables count least to the one whose variables count most. */
    static final Comparator<Group> PRECEDENCE = Comparator.<Group>comparingInt(group -> group.depth)
            .thenComparingLong(group -> group.priority)
            .thenComparing(group -> group.name);

    final String name;
    final Set<String> hosts = new LinkedHashSet<>();
    final Set<Group> children = new LinkedHashSet<>();
    final Set<Group> parents = new LinkedHashSet<>();
    final Map<String, Object> variables = new LinkedHashMap<>();
    long priority = 1;
    int depth;

    Group(String name) {
        this.name = name;
    }

    /** Its own hosts, then its children's, then their children's. Groups in {@code seen} are left out, and added to it. */
    Set<String> allHosts(Set<Group> seen) {
        Set<String> all = new LinkedHashSet<>();
        reachable(List.of(this), group -> group.children, seen).forEach(group -> all.addAll(group.hosts));
        return all;
    }

    static Set<Group> withAncestors(Collection<Group> groups) {
        return reachable(groups, group -> group.parents, new HashSet<>());
    }

    private static Set<Group> reachable(Collection<Group> start, Function<Group, Set<Group>> next, Set<Group> seen) {
        List<Group> found = new ArrayList<>();
        start.stream().filter(seen::add).forEach(found::add);
        for (int index = 0; index < found.size(); index++) {
            next.apply(found.get(index)).stream().filter(seen::add).forEach(found::add);
        }
        return new LinkedHashSet<>(found);
    }
}
