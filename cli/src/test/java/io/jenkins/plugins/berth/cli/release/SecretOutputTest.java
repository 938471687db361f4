package io.jenkins.plugins.berth.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretOutputTest {
    private static final String SECRET = "Summer&Sun2024";
    private static final String[] SPELLINGS = {"Sun2024", "KN2W23LFOITFG5LOGIYDENA", "U3VtbWVyJlN1bjIwMjQ"};

    private final Workplace place = new Workplace();
    private final ChartFiles files = ChartFiles.named("app")
            .template(
                    "a.yaml",
                    """
                    # for {{ .Values.db.password }}
                    apiVersion: v1
                    kind: ConfigMap
                    metadata: {name: app}
                    data:
                      greeting: "{{ .Values.greeting }}"
                      db: {{ b32enc .Values.db.password }}
                    ---
                    apiVersion: v1
                    kind: ConfigMap
                    metadata: {name: hook, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
                    data: {db: {{ b64enc .Values.db.password }}}
                    """)
            .template("NOTES.txt", "Say {{ .Values.greeting }} with {{ b32enc .Values.db.password }}");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"--secret-values FILE", "-f FILE --secret-path db"})
    void onlyGetPrintsWhatIsMarkedAsSecret(String marking) throws IOException {
        Path file = Files.writeString(folder.resolve("secret.yaml"), "db: {password: '" + SECRET + "'}");
        String app = "app " + files.writeIn(folder);
        String given = app + " " + marking.replace("FILE", file.toString()) + " --set greeting=hello";

        for (String line : List.of(
                "plan " + given,
                "install " + given + " --dry-run=client",
                "install " + given + " --debug",
                "upgrade " + app + " --reuse-values --set greeting=howdy -o json",
                "upgrade " + given + " --dry-run=server -o yaml",
                "status app",
                "status app -o json")) {
            Outcome outcome = place.berth(line);
            assertThat(outcome.succeeded())
                    .as(line)
                    .containsAnyOf("hello", "howdy")
                    .contains("****");
            assertThat(outcome.toString()).as(line).doesNotContain(SPELLINGS);
        }
        assertThat(place.berth("get all app").succeeded()).contains(SPELLINGS);
    }

    @Test
    void hideSecretFindsOneInAList() {
        Path chart = ChartFiles.named("app")
                .template(
                        "list.yaml",
                        """
                        apiVersion: v1
                        kind: List
                        items: [{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {p: hunter2}}]
                        ---
                        {apiVersion: v1, kind: ConfigMap, metadata: {name: open}}
                        """)
                .writeIn(folder);

        assertThat(place.berth("install app " + chart + " --dry-run=server --hide-secret")
                        .succeeded())
                .contains("# HIDDEN", "name: open")
                .doesNotContain("hunter2");
    }

    @Test
    void textFromTheClusterAndTheChartCannotSteerTheTerminal() {
        String app =
                "app " + files.template("NOTES.txt", "{{ \"\\x1b[2K\" }}").writeIn(folder) + " --set db.password=x";
        List<String> shown =
                new ArrayList<>(List.of(place.berth("install " + app).succeeded()));
        Workplace.SANDBOX
                .client()
                .configMaps()
                .inNamespace(place.namespace)
                .withName("app")
                .edit(map -> {
                    map.getData().put("greeting", "y\u001b[2K\rNo changes.");
                    return map;
                });

        for (String line : List.of("drift app", "plan " + app + " --force-conflicts", "status app", "get notes app")) {
            shown.add(place.berth(line).succeeded());
        }

        assertThat(shown)
                .allSatisfy(text -> assertThat(text).contains("\\u001b[2K").doesNotContain("\u001b", "\r"));
    }

    @Test
    void aValueCutAtACommaDrawsAWarning() {
        assertThat(place.berth("plan shop CHART --set greeting=a=1,b=2").toString())
                .contains("Warning: --set: the value of \"greeting\" ends at a comma");
    }
}
