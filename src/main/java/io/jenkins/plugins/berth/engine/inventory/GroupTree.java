package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The groups and hosts that an inventory's files declare, whatever their format. */
final class GroupTree {
    /** A host with the groups that name it and the variables written beside it. */
    record Member(Set<Group> groups, Map<String, Object> variables) {}

    private record Link(Group parent, Group child) {}

    private record Mention(Link link, Place place, int order) {
        BerthException loop() {
            return place.error(
                    "making " + link.child.name + " a child of " + link.parent.name + " puts it inside itself");
        }
    }

    private final Map<String, Group> groups = new LinkedHashMap<>();
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Map<Link, Mention> links = new HashMap<>();
    private final Events events;
    private long mentions;
    private long assignments;

    GroupTree(Events events) {
        this.events = events;
        link(group(Group.ALL), group(Group.UNGROUPED));
    }

    Map<String, Group> groups() {
        return groups;
    }

    Map<String, Member> members() {
        return members;
    }

    Member member(String host) {
        return Objects.requireNonNull(members.get(host), host);
    }

    /** Declares the group if it is new. */
    Group group(String name) {
        return groups.computeIfAbsent(name, Group::new);
    }

    void addChild(Group parent, Group child, Place place) {
        Mention mention = new Mention(new Link(parent, child), place, links.size());
        if (child.equals(parent) || child.name.equals(Group.ALL)) {
            throw mention.loop();
        }
        links.putIfAbsent(mention.link(), mention);
        link(parent, child);
    }

    void addHosts(Group group, HostSpec spec, Map<String, Object> variables, Place place) {
        List<String> names = spec.names(place);
        if (names.isEmpty()) {
            events.warning(place + ": " + spec.pattern() + " names no host, since its range ends before it starts");
        }
        names.forEach(name -> addHost(group, name, spec.port(), variables, place));
    }

    void addHost(Group group, String name, int port, Map<String, Object> variables, Place place) {
        Member member = members.get(name);
        if (member == null) {
            member = new Member(new LinkedHashSet<>(), new LinkedHashMap<>());
            members.put(name, member);
            // Ansible takes "host:port" only from the first mention of a host.
            if (port != 0) {
                member.variables().put("ansible_port", (long) port);
            }
        }
        if (members.size() > Limits.HOSTS) {
            throw place.error("the inventory passes the limit of " + Limits.HOSTS + " hosts");
        }
        if (++mentions > Limits.HOST_MENTIONS) {
            throw place.error("the groups together pass the limit of " + Limits.HOST_MENTIONS + " members");
        }
        group.hosts.add(name);
        member.groups().add(group);
        setHostVariables(name, variables, place);
    }

    void setHostVariables(String host, Map<String, Object> variables, Place place) {
        assignments += variables.size();
        if (assignments > Limits.VALUES) {
            throw place.error("the hosts together pass the limit of " + Limits.VALUES + " variables");
        }
        Group namesake = groups.get(host);
        if (namesake == null) {
            member(host).variables().putAll(variables);
        } else if (!variables.isEmpty()) {
            events.warning(place + ": " + host + " is both a host and a group, so these variables go to the group");
            variables.forEach((name, value) -> setVariable(namesake, name, value, place));
        }
    }

    void setVariable(Group group, String name, @Nullable Object value, Place place) {
        if (!name.equals(Group.PRIORITY)) {
            group.variables.put(name, value);
        } else if (value instanceof Number number) {
            group.priority = number.longValue();
        } else if (value instanceof String text && text.matches("[-+]?[0-9]{1,18}")) {
            group.priority = Long.parseLong(text);
        } else {
            throw place.error(Group.PRIORITY + " must be a whole number");
        }
    }

    /** Settles what depends on all files: {@code all}, {@code ungrouped} and the depth of each group. */
    void finish() {
        Group all = group(Group.ALL);
        Group ungrouped = group(Group.UNGROUPED);
        for (Group group : groups.values()) {
            if (!group.equals(all) && group.parents.isEmpty()) {
                link(all, group);
            }
        }
        members.forEach((name, member) -> {
            if (member.groups().stream().allMatch(group -> group.equals(all) || group.equals(ungrouped))) {
                ungrouped.hosts.add(name);
                member.groups().add(ungrouped);
            } else {
                ungrouped.hosts.remove(name);
                member.groups().remove(ungrouped);
            }
        });
        setDepths(all);
    }

    /** A group is reached when all its parents have been, so one in a loop never is. */
    private void setDepths(Group all) {
        Map<Group, Integer> parentsLeft = new LinkedHashMap<>();
        groups.values().forEach(group -> parentsLeft.put(group, group.parents.size()));
        Deque<Group> reached = new ArrayDeque<>(List.of(all));
        while (!reached.isEmpty()) {
            Group group = reached.remove();
            parentsLeft.remove(group);
            for (Group child : group.children) {
                child.depth = Math.max(child.depth, group.depth + 1);
                if (parentsLeft.merge(child, -1, Integer::sum) == 0) {
                    reached.add(child);
                }
            }
        }
        if (!parentsLeft.isEmpty()) {
            throw lastLinkOfALoop(parentsLeft.keySet()).loop();
        }
    }

    private Mention lastLinkOfALoop(Set<Group> unreached) {
        Map<Group, Link> climbed = new LinkedHashMap<>();
        Group group = unreached.iterator().next();
        while (!climbed.containsKey(group)) {
            Group parent = group.parents.stream()
                    .filter(unreached::contains)
                    .findFirst()
                    .orElseThrow();
            climbed.put(group, new Link(parent, group));
            group = parent;
        }
        Group start = group;
        return climbed.values().stream()
                .dropWhile(link -> !link.child().equals(start))
                .map(link -> Objects.requireNonNull(links.get(link)))
                .max(Comparator.comparingInt(Mention::order))
                .orElseThrow();
    }

    private static void link(Group parent, Group child) {
        parent.children.add(child);
        child.parents.add(parent);
    }
}
