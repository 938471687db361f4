package io.jenkins.plugins.berth.engine.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InventoryTest {
    private static final String INI =
            """
            [web]
            web[1:2]:2222 ansible_user=deploy note="a b"

            [web:vars]
            tier = 3
            """;
    private static final String YAML =
            """
            web:
              hosts:
                web[1:2]:2222:
                  ansible_user: deploy # who logs in
                  note: a b
              vars:
                tier: 3
            """;

    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void filesAsPeopleSaveThemReadLikeCleanOnes() throws IOException {
        List<Host> clean = hostsOf(INI);
        assertThat(clean.get(1).variables())
                .isEqualTo(Map.of("ansible_port", 2222L, "ansible_user", "deploy", "note", "a b", "tier", 3L));
        List<String> forms = List.of(
                INI,
                YAML,
                INI.replace(" ansible", "\tansible").replace(" = ", "\t=\t").replace("\n", "\t\n\t"),
                YAML.replace("  ", "\t"),
                YAML.replace(": ", ":\t").replace(" #", "\t#").replace("\n", "\t\n"));
        for (String form : forms) {
            for (String saved : List.of(form, "\uFEFF" + form, form.replace("\n", "\r\n"), "# é\n\n" + form.strip())) {
                Path file = Files.writeString(folder.resolve("hosts"), saved);
                assertThat(Inventory.read(file, Events.NONE).select("all", Events.NONE))
                        .as(saved)
                        .isEqualTo(clean);
            }
        }
    }

    @Test
    void tabsInsideValuesAreKept() {
        assertThat(hostsOf("all:\n  hosts:\n    a:\n      q:\t'x\ty'\n      b: |\n        one\n        \ttwo\n")
                        .get(0)
                        .variables())
                .isEqualTo(Map.of("q", "x\ty", "b", "one\n\ttwo\n"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            [web]/a password=hunter2 oops                  | hosts:2: word 3 is not name=value
            [web]/a password='hunter2                      | hosts:2: the quote ' is not closed
            [web]/password=hunter2                         | hosts:2: expected a host, not a variable
            [web]/a/[web:vars]/hunter2                     | hosts:4: expected name=value
            a/[web servers]                                | hosts:2: a section is written
            a/[web/b                                       | hosts:2: a [ is not closed
            [web:kids]                                     | hosts:1: [web:kids] must end in
            a/[wbe:vars]/x=1                               | hosts:2: there is no group wbe
            [site:children]/web                            | hosts:2: there is no group web
            [a:children]/b/[b:children]/a                  | hosts:4: making a a child of b
            a/web[1-3]                                     | hosts:2: a range is written
            web[01:100]                                    | hosts:1: both ends
            web[1:5:0]                                     | hosts:1: the step
            web[a:9]                                       | hosts:1: the range [a:9] must run over
            web[1:99999999999999999999]                    | hosts:1: the range expands past the limit of 100000
            a[1:1000]b[1:1000]c[1:1000]                    | hosts:1: the range expands past the limit of 100000
            a[1:60000]/b[1:60000]                          | hosts:2: the inventory passes the limit of 100000
            [a]/[a:vars]/ansible_group_priority=high       | hosts:3: ansible_group_priority must be
            all:/  hosts:/    - a                          | hosts:2: the hosts of all must be a mapping, not a list
            all:/  hosts:/    42:                          | hosts:3: the name of a host must be text
            all:/  vars:/    password: *hunter2            | hosts:3: an alias of no earlier anchor
            all:/  vars:/    password: !hunter2            | hosts:3: unknown tag
            all:/  vars:/    password: hunter2: x          | hosts:3: invalid YAML
                    all:/  vars:/    password: hunter2\u0001x       | hosts:3: the control character U+0001
            all:/  vars:/    password: "\\UFFFFFFFFhunter2" | hosts: invalid YAML
            [a:children]/a                                 | hosts:2: making a a child of a
            all:/  vars:/    x: {{ y }}                    | hosts:3: a key must be one value
            all:/  vars:/    x: !!java.io.File [a]         | hosts:3: unknown tag
            all:/  hosts:/\ta:                             | hosts:3: this file is indented with both tabs and spaces
            all:/---/web:                                  | hosts:2: a second YAML document
            {"web": {/"hosts": [1]}}                       | hosts:2: hosts must be a list of names
            {"web": {/"hosts": ["a"}}                      | hosts:2: invalid YAML
            plugin: aws_ec2                                | hosts:1: this configures an inventory plugin
            `#!python`                                     | hosts:1: this is an inventory script
            a/b owner=M\uFFFDller                          | hosts:2: this is not UTF-8
            """)
    void aMalformedLineIsNamedButNeverQuoted(String lines, String message) {
        assertThatThrownBy(() -> hostsOf(lines.replace('/', '\n')))
                .isInstanceOf(BerthException.class)
                .hasMessageStartingWith(message)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void aliasesCannotMultiplyPastTheLimit() {
        StringBuilder yaml = new StringBuilder("all:\n  vars:\n    v0: &v0 [1]\n");
        for (int i = 1; i < 40; i++) {
            yaml.append("    v" + i + ": &v" + i + " [*v" + (i - 1) + ", *v" + (i - 1) + "]\n");
        }
        assertThatThrownBy(() -> hostsOf(yaml.toString())).hasMessageContaining("limit of 5000000 values");
        assertThatThrownBy(() -> hostsOf("all: " + "[".repeat(500))).hasMessageContaining("limit of 100 levels");
    }

    @Test
    void manyHostsShareTheirGroupsManyVariables() {
        String variables =
                IntStream.range(0, 20_000).mapToObj(i -> "v" + i + "=x\n").collect(Collectors.joining());

        List<Host> hosts = hostsOf("h[1:50000] v1=None\n[all:vars]\n" + variables);

        assertThat(hosts.size()).isEqualTo(50_000);
        assertThat(hosts.get(49_999).variables())
                .hasSize(20_000)
                .containsEntry("v0", "x")
                .containsEntry("v1", null);
    }

    @Test
    void aValueOfSeveralMegabytesOnOneLineIsRead() {
        String value = "\uD83D\uDE00" + "x".repeat(8_000_000);

        assertThat(hostsOf("all:\n  hosts:\n    a: {v: " + value + ",\tw: '\t'}")
                        .get(0)
                        .variables())
                .isEqualTo(Map.of("v", value, "w", "\t"));
    }

    @Test
    void aPatternThatBacktracksForEverIsRefused() {
        Inventory inventory = Inventory.parse("hosts", "a".repeat(60), Events.NONE);
        assertThatThrownBy(() -> inventory.select("~(.*a){20}b", Events.NONE)).hasMessageContaining("takes too long");
    }

    @Test
    void theOldConnectionNamesWinAndTheNameIsTheDefaultAddress() {
        List<Host> hosts = hostsOf(
                """
                old ansible_ssh_host=10.0.0.1 ansible_host=x ansible_ssh_user=me ansible_user=x ansible_ssh_port=2
                plain.example.org
                blank ansible_host=
                'no address'
                """);
        assertThat(hosts)
                .extracting(
                        host -> host.user().orElse("?") + "@" + host.address().orElse("?") + ":" + host.port())
                .containsExactly("me@10.0.0.1:2", "?@plain.example.org:22", "?@?:22", "?@?:22");
    }

    @Test
    void vaultedValuesAndFilesPassThroughASubsetUntouched() throws IOException {
        String vault = "$ANSIBLE_VAULT;1.1;AES256\n6162\n";
        Path file = Files.writeString(
                folder.resolve("hosts.yml"), "web:\n  hosts:\n    b:\n    a:\n      key: !vault |\n" + vault.indent(8));
        Files.writeString(Files.createDirectory(folder.resolve("group_vars")).resolve("web.yml"), vault);
        Files.writeString(Files.createDirectory(folder.resolve("host_vars")).resolve("a"), "user: '{{ x }}'\nport: 1");
        Path out = Files.createDirectory(folder.resolve("out"));

        Path subset =
                Inventory.read(file, Events.toLines(warnings::add)).writeSubset(Map.of("a", Map.of("port", 2L)), out);

        assertThat(warnings).singleElement().asString().contains("web.yml is encrypted");
        assertThat(out.resolve("group_vars/web/00000.yml")).hasContent(vault);
        assertThat(Inventory.read(subset, Events.NONE).select("all", Events.NONE))
                .containsExactly(new Host(
                        "a",
                        List.of("web"),
                        Map.of("key", Map.of("__ansible_vault", vault), "user", "{{ x }}", "port", 2L)));
    }

    @Test
    void aHostsNameCannotReachOutsideHostVars() throws IOException {
        Files.createDirectory(folder.resolve("host_vars"));
        Files.writeString(folder.resolve("secret.yml"), "leaked: true");
        Path file = Files.writeString(folder.resolve("hosts"), "../secret");

        assertThat(Inventory.read(file, Events.NONE)
                        .select("all", Events.NONE)
                        .get(0)
                        .variables())
                .isEmpty();
    }

    @Test
    void ansiblesTrapsAreMatchedWithAWarning() throws IOException {
        Files.writeString(folder.resolve("hosts"), "[db]\ndb size=1\nother\nn[5:1]\n");

        List<Host> hosts = Inventory.read(folder, Events.toLines(warnings::add))
                .select("all:!typo", Events.toLines(warnings::add));

        assertThat(hosts).extracting(Host::variables).containsExactly(Map.of("size", 1L), Map.of("size", 1L));
        assertThat(String.join("\n", warnings))
                .contains("both a host and a group", "names no host", "matches \"typo\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"web pw=abc#p4ss user=x", "web#p4ss", "web pw='12#p4ss'", "web\n[all:vars]\npw=12#p4ss"})
    void aHashThatCutsAWordDrawsAWarning(String text) {
        Inventory inventory = Inventory.parse("hosts", text, Events.toLines(warnings::add));

        assertThat(inventory.select("all", Events.NONE).get(0).variables().toString())
                .doesNotContain("p4ss");
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("hosts:", "#", "as in Ansible")
                .doesNotContain("p4ss");
    }

    @Test
    void aHashThatIsKeptOrStartsAPlainCommentIsSilent() {
        String text = "web a='x#y' b=\"'1#2'\" # note\n[all:vars]\nc=x#y\nd='1#2'\ne=3 # note";
        Inventory inventory = Inventory.parse("hosts", text, Events.toLines(warnings::add));

        assertThat(inventory.select("all", Events.NONE).get(0).variables())
                .isEqualTo(Map.of("a", "x#y", "b", "1#2", "c", "x#y", "d", "1#2", "e", 3L));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aFolderIsReadWithItsIniFiles() throws IOException {
        Files.writeString(folder.resolve("a.ini"), "one");
        Files.writeString(folder.resolve("b"), "two");

        assertThat(Inventory.read(folder, Events.NONE).select("all", Events.NONE))
                .extracting(Host::name)
                .containsExactly("one", "two");
    }

    @Test
    void groupsNestedThousandsDeepHandTheirVariablesDownAndALoopAmongThemIsNamed() {
        String chain = IntStream.range(0, 5000)
                .mapToObj(n -> "[gN:children]\ngM\n[gN]\nhN\n[gN:vars]\nlevel=N\n"
                        .replace("N", "" + n)
                        .replace("M", "" + (n + 1)))
                .collect(Collectors.joining());

        List<Host> hosts =
                Inventory.parse("hosts", chain + "[g5000]\n", Events.NONE).select("g*", Events.NONE);

        assertThat(hosts).hasSize(5000);
        assertThat(hosts.get(4321).variables()).isEqualTo(Map.of("level", 4321L));
        assertThat(hosts.get(2).groups()).containsExactly("g0", "g1", "g2");
        assertThatThrownBy(() -> hostsOf(chain + "[g5000:children]\ng7\n"))
                .hasMessage("hosts:30002: making g7 a child of g5000 puts it inside itself");
    }

    private static List<Host> hostsOf(String text) {
        return Inventory.parse("hosts", text, Events.NONE).select("all", Events.NONE);
    }
}
