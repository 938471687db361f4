package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Selects hosts by Ansible's patterns: the union of plain terms, cut down by {@code &} and {@code !} terms. */
final class HostPattern {
    private static final Pattern COLON_SEPARATED = Pattern.compile("(?:[^\\s:\\[\\]]|\\[[^]]*+])++");
    private static final Pattern SUBSCRIPT = Pattern.compile("([^~].*)\\[(?:(-?\\d{1,9})|(\\d{1,9})[:-](\\d{0,9}))]");
    private static final Pattern WILD = Pattern.compile("^~|[.?*\\[]");

    private final GroupTree tree;
    private final Events events;

    HostPattern(GroupTree tree, Events events) {
        this.tree = tree;
        this.events = events;
    }

    Set<String> select(String pattern) {
        List<String> terms = terms(pattern);
        if (terms.isEmpty()) {
            throw new BerthException("the host pattern is empty; use \"all\" for every host");
        }
        List<String> plain = terms.stream().filter(term -> !isFilter(term)).toList();
        Set<String> hosts = new LinkedHashSet<>();
        for (String term : plain.isEmpty() ? List.of(Group.ALL) : plain) {
            hosts.addAll(tree.members().containsKey(term) ? List.of(term) : hostsOf(term));
        }
        for (String term : terms) {
            if (isFilter(term)) {
                Set<String> named = new HashSet<>(hostsOf(term.substring(1)));
                hosts.removeIf(host -> named.contains(host) == term.startsWith("!"));
            }
        }
        return hosts;
    }

    private static boolean isFilter(String term) {
        return term.startsWith("!") || term.startsWith("&");
    }

    private static List<String> terms(String pattern) {
        Stream<String> terms;
        if (pattern.contains(",") || HostSpec.ofAddress(pattern).isPresent()) {
            terms = Arrays.stream(pattern.split(",", -1));
        } else {
            terms = COLON_SEPARATED.matcher(pattern).results().map(MatchResult::group);
        }
        return terms.map(String::strip).filter(term -> !term.isEmpty()).toList();
    }

    private List<String> hostsOf(String term) {
        Matcher subscript = SUBSCRIPT.matcher(term);
        if (!subscript.matches()) {
            Set<Group> seen = new HashSet<>();
            return matching(term, group -> group.allHosts(seen));
        }
        // Subscripts count a host once for each matching group that it is in, as Ansible's do.
        List<String> hosts = matching(subscript.group(1), group -> group.allHosts(new HashSet<>()));
        if (hosts.isEmpty()) {
            return hosts;
        }
        String last = subscript.group(4);
        int first = Integer.parseInt(last == null ? subscript.group(2) : subscript.group(3));
        // Ansible reads [n:0] as [n].
        if (last != null && !last.matches("0+")) {
            int end = last.isEmpty() ? hosts.size() : Math.min(hosts.size(), Integer.parseInt(last) + 1);
            return hosts.subList(Math.min(first, end), end);
        }
        if (first >= hosts.size() || first < -hosts.size()) {
            throw new BerthException(
                    "no host matches " + term + ": " + subscript.group(1) + " has only " + hosts.size());
        }
        return List.of(hosts.get(Math.floorMod(first, hosts.size())));
    }

    private List<String> matching(String term, Function<Group, Set<String>> hostsOf) {
        NameMatcher matcher = new NameMatcher(term);
        List<Group> groups = tree.groups().values().stream()
                .filter(group -> matcher.matches(group.name))
                .toList();
        List<String> hosts = new ArrayList<>();
        groups.forEach(group -> hosts.addAll(hostsOf.apply(group)));
        if (groups.isEmpty() || WILD.matcher(term).find()) {
            tree.members().keySet().stream().filter(matcher::matches).forEach(hosts::add);
        }
        if (groups.isEmpty() && hosts.isEmpty()) {
            events.warning("no group or host matches \"" + term + "\"");
        }
        return hosts;
    }
}
