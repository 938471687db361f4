package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.Events;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the INI format: sections of hosts, {@code [group:children]} and {@code [group:vars]}. */
final class IniInventory {
    private static final String NAME = "([^:\\]\\s]+)";
    private static final String COMMENT = "\\s*(?:#.*)?";
    private static final Pattern HEADER = Pattern.compile("\\[" + NAME + "(?::(\\w+))?]" + COMMENT);
    private static final Pattern CHILD = Pattern.compile(NAME + COMMENT);

    private record Mention(Group parent, Place place) {}

    private final GroupTree tree;
    private final Events events;
    /** Groups used before their own section, which must follow in the same file. */
    private final Map<String, Place> undeclared = new LinkedHashMap<>();

    private final Map<String, List<Mention>> awaitedChildren = new HashMap<>();
    private Group group;
    private BiConsumer<String, Place> section = this::host;

    private IniInventory(GroupTree tree, Events events) {
        this.events = events;
        this.tree = tree;
        group = tree.group(Group.UNGROUPED);
    }

    static void read(Source source, GroupTree tree, Events events) {
        IniInventory reader = new IniInventory(tree, events);
        int number = 0;
        for (String line : source.text().lines().toList()) {
            reader.line(line.strip(), source.at(++number));
        }
        for (Map.Entry<String, Place> missing : reader.undeclared.entrySet()) {
            String name = missing.getKey();
            throw missing.getValue().error("there is no group " + name + "; declare it with a line [" + name + "]");
        }
    }

    static boolean isComment(String strippedLine) {
        return strippedLine.isEmpty() || strippedLine.charAt(0) == '#' || strippedLine.charAt(0) == ';';
    }

    private void line(String line, Place place) {
        if (isComment(line)) {
            return;
        }
        Matcher header = HEADER.matcher(line);
        if (header.matches()) {
            Source.requireUtf8(header.group(1), place);
            open(header.group(1), Objects.requireNonNullElse(header.group(2), "hosts"), place);
        } else if (line.startsWith("[") && line.endsWith("]")) {
            throw place.error("a section is written [group], [group:children] or [group:vars], without spaces");
        } else {
            section.accept(line, place);
        }
    }

    private void open(String name, String kind, Place place) {
        section = switch (kind) {
            case "hosts" -> this::host;
            case "children" -> this::child;
            case "vars" -> this::variable;
            default -> throw place.error("[" + name + ":" + kind + "] must end in :children or :vars");
        };
        if (kind.equals("vars") && !tree.groups().containsKey(name)) {
            undeclared.putIfAbsent(name, place);
        }
        group = tree.group(name);
        if (!kind.equals("vars")) {
            undeclared.remove(name);
            for (Mention mention : Objects.requireNonNullElse(awaitedChildren.remove(name), List.<Mention>of())) {
                tree.addChild(mention.parent(), group, mention.place());
            }
        }
    }

    private void host(String line, Place place) {
        List<String> words = ShellWords.split(line, place, events);
        words.forEach(word -> Source.requireUtf8(word, place));
        HostSpec spec = HostSpec.of(words.get(0), place);
        if (words.get(0).endsWith(":") || spec.pattern().equals("---")) {
            throw place.error("this looks like YAML, but the file starts as INI; after a host's colon comes its port");
        }
        if (spec.pattern().contains("=")) {
            throw place.error("expected a host, not a variable; a group's variables go under [" + varsSection() + "]");
        }
        Map<String, Object> variables = new LinkedHashMap<>();
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            int equals = word.indexOf('=');
            if (equals < 0) {
                throw place.error("word " + (i + 1) + " is not name=value; put a value that has spaces in quotes");
            }
            variables.put(word.substring(0, equals), typed(word.substring(equals + 1), place));
        }
        tree.addHosts(group, spec, variables, place);
    }

    /** Python reads {@code 12#34} as 12 and a comment, even where the line's own quoting kept it whole. */
    private @Nullable Object typed(String text, Place place) {
        Object value = PythonLiteral.typed(text);
        int hash = text.indexOf('#');
        if (hash > 0
                && !Character.isWhitespace(text.charAt(hash - 1))
                && !String.valueOf(value).contains("#")) {
            events.warning(place + ": a # after a number or another Python literal ends the value, as in Ansible;"
                    + " to keep it, write \"'VALUE'\" on a host line, or 'VALUE' under :vars");
        }
        return value;
    }

    private String varsSection() {
        return (group.name.equals(Group.UNGROUPED) ? Group.ALL : group.name) + ":vars";
    }

    private void variable(String line, Place place) {
        Source.requireUtf8(line, place);
        int equals = line.indexOf('=');
        if (equals < 0) {
            throw place.error("expected name=value under [" + group.name + ":vars]");
        }
        Object value = typed(line.substring(equals + 1).strip(), place);
        tree.setVariable(group, line.substring(0, equals).strip(), value, place);
    }

    private void child(String line, Place place) {
        Matcher child = CHILD.matcher(line);
        if (!child.matches()) {
            throw place.error("expected the name of one group under [" + group.name + ":children]");
        }
        String name = child.group(1);
        if (tree.groups().containsKey(name)) {
            tree.addChild(group, tree.group(name), place);
        } else {
            undeclared.putIfAbsent(name, place);
            awaitedChildren.computeIfAbsent(name, key -> new ArrayList<>()).add(new Mention(group, place));
        }
    }
}
