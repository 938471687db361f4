package io.jenkins.plugins.berth.cli.operator.internal.watches;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch.Feature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchesFileTest {
    private static final String ENTRY =
            """
            - group: example.com
              version: v1
              kind: Cache
              role: cache
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void createRoleAndPlaybook() throws IOException {
        Files.createDirectories(folder.resolve("roles/cache"));
        Files.writeString(folder.resolve("site.yml"), "");
    }

    @Test
    void anEntryHasOperatorSdksDefaults() throws IOException {
        Watch watch = read(ENTRY, Map.of()).get(0);

        assertThat(watch.kind()).isEqualTo(new Kind("example.com", "v1", "Cache"));
        assertThat(watch.automation()).isEqualTo(new Automation.Role(folder.resolve("roles/cache")));
        assertThat(watch.features()).containsOnly(Feature.MANAGE_STATUS, Feature.WATCH_DEPENDENTS, Feature.SNAKE_CASE);
        assertThat(watch.maxRunnerArtifacts()).isEqualTo(20);
    }

    @Test
    void aFileSavedOnWindowsReadsLikeACleanOne() throws IOException {
        String saved = "\uFEFF# watches\r\n---\r\n\r\n" + ENTRY.strip().replace("\n", "\r\n");

        assertThat(read(saved, Map.of())).isEqualTo(read(ENTRY, Map.of()));
    }

    @Test
    void environmentVariablesThatAreSetAreFilledIn() throws IOException {
        String text = ENTRY + "  reconcilePeriod: ${PERIOD}\n  vars: {price: $UNSET, tag: $TAG}\n";

        Watch watch = read(text, Map.of("PERIOD", "1m30s", "TAG", "a$1")).get(0);

        assertThat(watch.reconcilePeriod()).isEqualTo(Duration.ofSeconds(90));
        assertThat(watch.vars()).isEqualTo(Map.of("price", "$UNSET", "tag", "a$1"));
    }

    @Test
    void aRoleIsFoundInACollection() throws IOException {
        Path role = Files.createDirectories(folder.resolve("c/ansible_collections/acme/tools/roles/cache"));

        List<Watch> watches = read(
                ENTRY.replace("role: cache", "role: acme.tools.cache"),
                Map.of("ANSIBLE_COLLECTIONS_PATH", folder + "/c"));

        assertThat(watches.get(0).automation()).isEqualTo(new Automation.Role(role));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            '  managestatus: false'                         | 5: unknown key "managestatus"; the keys here are group,
            '  manageStatus: maybe'                         | 5: manageStatus must be true or false, not "maybe"
            '  reconcilePeriod: 30'                         | 5: reconcilePeriod must be a duration such as 30s
            '  playbook: absent.yml'                        | 5: the playbook absent.yml is not at
            '  vars: [a]'                                   | 5: vars must be a map, not a list
            '  finalizer: {playbook: site.yml}'             | 5: name is missing
            '  finalizer: {name: a/b}'                      | 5: a finalizer needs a playbook, a role, or vars
            '  selector: {matchExpressions: [{key: a, operator: In}]}' | 5: In needs values
            '- {version: v1, kind: Secret}'                 | 5: give a playbook or a role
            '- {kind: Secret, role: cache}'                 | 5: version is missing
            '- {group: example.com, version: v1, kind: Cache, role: cache}' | 5: Cache.example.com is watched twice
            '- text'                                        | 5: this entry must be a map
            ' bad: indentation'                             | 5:
            """)
    void aBadFileIsReportedWithItsLine(String fifthLine, String message) {
        assertThatThrownBy(() -> read(ENTRY + fifthLine + "\n", Map.of()))
                .hasMessageStartingWith(folder.resolve("watches.yaml") + ":" + message);
    }

    @Test
    void emptyAndOversizedFilesAreRefused() {
        assertThatThrownBy(() -> read("# nothing\n", Map.of())).hasMessageContaining("no kind is watched");
        assertThatThrownBy(() -> read("#".repeat(1 << 20) + "\n", Map.of())).hasMessageContaining("at most 1 MiB");
    }

    private List<Watch> read(String text, Map<String, String> environment) throws IOException {
        return WatchesFile.read(Files.writeString(folder.resolve("watches.yaml"), text), environment);
    }
}
