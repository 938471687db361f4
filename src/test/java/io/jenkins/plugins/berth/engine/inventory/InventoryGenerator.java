package io.jenkins.plugins.berth.engine.inventory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes awkward but valid inventories, and patterns for them, from a seed. */
final class InventoryGenerator {
    private static final List<String> GROUPS = List.of("web", "db", "eu", "us", "prod", "web_2", "rig-a", "Edge");
    private static final List<String> HOSTS = List.of(
            "web1",
            "web2:2222",
            "web[1:3]",
            "db[08:11].example.org",
            "db-[a:c]:2200",
            "rig[0:6:3]-[x:y]",
            "10.0.0.[1:2]",
            "10.0.0.1:22",
            "[2001:db8::1]:2022",
            "2001:db8::2",
            "fe80::[1:2]",
            "münchen",
            "n[:2]",
            "odd_:22",
            "Z[y:B]");
    private static final List<String> NAMES = List.of("a", "b", "c", "ansible_user", "ansible_ssh_port");
    private static final List<String> PYTHON = List.of(
            "1",
            "-7",
            "010",
            "00",
            "0x1F",
            "0o17",
            "0b11",
            "1_000",
            "1__0",
            "1.10",
            "1e3",
            ".5",
            "5.",
            "1.2.3",
            "+3",
            "--3",
            "123456789012345678901234567890",
            "True",
            "true",
            "FALSE",
            "None",
            "yes",
            "",
            "two words",
            "a#b",
            "1 # one",
            "x ; y",
            "'quoted'",
            "\"double\"",
            "'a' 'b'",
            "'open",
            "r'\\n'",
            "'\\x41\\t\\101\\q'",
            "u'é'",
            "'C:\\Users'",
            "b'bytes'",
            "[1, 'two', [3.0, None]]",
            "[a, b]",
            "[1,]",
            "[,]",
            "(1)",
            "(1, 2)",
            "1,2",
            "()",
            "{'k': {'n': 1}}",
            "{\"k\": true}",
            "{80: 'http'}",
            "{}",
            "{{ jinja }}",
            "k=v",
            "'''t'q'''",
            "1+1",
            "09.5");
    private static final List<String> YAML = List.of(
            "1",
            "-0x1f",
            "0644",
            "08",
            "0o17",
            "0b11",
            "1_000",
            "1.10",
            "1e3",
            "1.0e+3",
            ".5",
            "-.5",
            "22:22",
            "1:70",
            "1:30.5",
            "123456789012345678901234567890",
            "yes",
            "No",
            "y",
            "oN",
            "OFF",
            "~",
            "",
            "Null",
            "'1'",
            "\"a\\tb\"",
            "two words # note",
            "a#b",
            "2024-01-02",
            "[1, two, {k: off}]",
            "{80: http, z: ~}",
            "'{{ jinja }}'",
            "!unsafe '{{ raw }}'",
            "!unsafe [x, 1]",
            "!!str 5",
            "!!float 5",
            "1.0e+30",
            "{<<: [{m: 1}, {m: 2, n: 2}], o: 3}",
            "[&x {k: 1}, *x]");
    private static final List<String> TERMS = List.of(
            "all",
            "*",
            "ungrouped",
            "web*",
            "*b*",
            "db?8*",
            "~web\\d",
            "~(db|rig).*[0x]$",
            "~(?!w)",
            "10.0.0.*",
            "web1",
            "web[!1]*",
            "db-[ab]",
            "nothing",
            "2001:db8::2",
            "web2:2222");
    private static final List<String> SUBSCRIPTS =
            List.of("", "", "", "", "[0]", "[-1]", "[1:]", "[0:1]", "[1:0]", "[2-3]", "[7]");

    private final Random random;

    InventoryGenerator(long seed) {
        random = new Random(seed);
        random.nextLong();
    }

    /** Returns what to give to {@code -i}. */
    Path writeInto(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (String group : some(List.of("all", "ungrouped", "web", "db", "eu", "prod"), 3)) {
            variableFiles(folder.resolve("group_vars"), group);
        }
        for (String host : some(List.of("web1", "web2", "db09.example.org", "10.0.0.1"), 2)) {
            variableFiles(folder.resolve("host_vars"), host);
        }
        Path ini = Files.writeString(folder.resolve("hosts"), ini());
        Path yaml = Files.writeString(folder.resolve(pick(List.of("a.yml", "z.yaml", "more"))), yaml());
        Files.writeString(folder.resolve("README.md"), "not an inventory");
        return pick(List.of(ini, yaml, folder));
    }

    List<String> patterns() {
        return Stream.generate(this::pattern).limit(12).toList();
    }

    private String pattern() {
        return Stream.generate(() -> pick(List.of("", "", "", "&", "!"))
                        + pick(random.nextBoolean() ? GROUPS : TERMS)
                        + pick(SUBSCRIPTS))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining(pick(List.of(":", ",", ", "))));
    }

    private String ini() {
        List<String> groups = some(GROUPS, 6);
        List<String> sections = new ArrayList<>(List.of("[all:vars]\n" + iniVariables()));
        for (String group : groups) {
            sections.add("[" + group + "] # hosts\n" + iniHosts());
            sections.add("[" + group + ":children]\n" + String.join("\n", childrenOf(group, groups)) + "\n");
            if (random.nextBoolean()) {
                sections.add("[" + group + ":vars]\n" + iniVariables() + priority("ansible_group_priority="));
            }
        }
        Collections.shuffle(sections, random);
        // Ansible loses its way when a child's variables come between its mention and its section.
        sections.sort(Comparator.comparing(section -> section.contains(":vars]")));
        return "; generated\n" + iniHosts() + String.join("\n", sections);
    }

    private String iniHosts() {
        StringBuilder lines = new StringBuilder();
        for (String host : some(HOSTS, 3)) {
            lines.append(host);
            for (String name : some(NAMES, 2)) {
                String value = pick(PYTHON);
                String quoted = '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
                lines.append(pick(List.of(" ", "\t")) + name + "=" + (value.matches("[\\w.#,+-]*") ? value : quoted));
            }
            lines.append('\n');
        }
        return lines.toString();
    }

    private String iniVariables() {
        return some(NAMES, 3).stream()
                .map(name -> name + pick(List.of("=", " = ")) + pick(PYTHON) + "\n")
                .collect(Collectors.joining());
    }

    private String yaml() {
        List<String> groups = some(GROUPS, 6);
        StringBuilder text =
                new StringBuilder("all:\n" + yamlGroup("all", groups).indent(2));
        for (String group : some(groups, 3)) {
            text.append(group + ":\n" + yamlGroup(group, groups).indent(2));
        }
        return text.toString();
    }

    private String yamlGroup(String group, List<String> groups) {
        StringBuilder hosts = new StringBuilder("hosts:\n");
        some(HOSTS, 3)
                .forEach(host ->
                        hosts.append("  '" + host + "':\n" + yamlVariables().indent(4)));
        StringBuilder children = new StringBuilder("children:\n");
        for (String child : childrenOf(group, groups)) {
            children.append("  " + child + ":\n" + (random.nextBoolean() ? yamlGroup(child, groups) : "").indent(4));
        }
        String variables = "vars:\n" + (yamlVariables() + priority("ansible_group_priority: ")).indent(2);
        List<CharSequence> parts = new ArrayList<>(List.of(hosts, children, variables));
        Collections.shuffle(parts, random);
        return String.join("", parts);
    }

    private String yamlVariables() {
        return some(NAMES, 3).stream()
                .map(name -> name + ": " + pick(YAML).replaceAll("([&*]x)", "$1" + random.nextInt(1 << 30)) + "\n")
                .collect(Collectors.joining());
    }

    private void variableFiles(Path parent, String owner) throws IOException {
        Path folder = random.nextInt(3) == 0 ? parent.resolve(owner) : parent;
        Files.createDirectories(folder);
        for (String extension : some(List.of("", ".yml", ".yaml", ".txt"), 2)) {
            Files.writeString(folder.resolve(owner + extension), yamlVariables());
        }
    }

    private String priority(String prefix) {
        return random.nextInt(3) == 0 ? prefix + random.nextInt(4) + "\n" : "";
    }

    /** Children come later in {@link #GROUPS} than their parents, so that no two files can form a loop. */
    private List<String> childrenOf(String parent, List<String> groups) {
        return some(
                groups.stream()
                        .filter(group -> GROUPS.indexOf(group) > GROUPS.indexOf(parent))
                        .toList(),
                2);
    }

    private <T> List<T> some(List<T> choices, int atMost) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(choices.size(), random.nextInt(atMost + 1)));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
