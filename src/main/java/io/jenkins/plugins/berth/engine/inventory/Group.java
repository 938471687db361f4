package io.jenkins.plugins.berth.engine.inventory;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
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

    /** Its own hosts, then its children's, then their children's. */
    Set<String> allHosts() {
        Set<String> all = new LinkedHashSet<>();
        reachable(List.of(this), group -> group.children).forEach(group -> all.addAll(group.hosts));
        return all;
    }

    static Set<Group> withAncestors(Collection<Group> groups) {
        return reachable(groups, group -> group.parents);
    }

    private static Set<Group> reachable(Collection<Group> start, Function<Group, Set<Group>> next) {
        Set<Group> found = new LinkedHashSet<>(start);
        Deque<Group> pending = new ArrayDeque<>(start);
        while (!pending.isEmpty()) {
            for (Group group : next.apply(pending.remove())) {
                if (found.add(group)) {
                    pending.add(group);
                }
            }
        }
        return found;
    }
}
