package io.jenkins.plugins.berth.cli.set;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.chart.source.DockerRegistry;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.AgeKey;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.Project;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Berth refuses in a Helmfile, and what it reads that the agreement with Helmfile cannot show. */
class ReadingTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            transformers: [a.yaml]                 | helmfile.yaml:4: Berth does not support the key transformers of a release
            force: true                            | helmfile.yaml:4: Berth does not support the key force
            recreatePods: true                     | helmfile.yaml:4: Berth does not support the key recreatePods
            value: [a.yaml]                        | helmfile.yaml:4: value is not a key of a release; did you mean values?
            name: again                            | helmfile.yaml:4: the key name is given twice
            wait: maybe                            | helmfile.yaml:4: wait must be true or false
            timeout: 5m                            | helmfile.yaml:4: timeout must be a whole number
            values: a.yaml                         | helmfile.yaml:4: values must be a list
            values: [a.yaml]                       | helmfile.yaml:4: no file matches "a.yaml"
            values: [{a: "ref+vault://x#/y"}]      | helmfile.yaml:4: Berth does not resolve the secret reference ref+vault://
            set: [{name: a, value: "ref+sops://x"}] | helmfile.yaml:4: Berth does not resolve the secret reference
            values: ["git::https://127.0.0.1/a"]   | helmfile.yaml:4: Berth does not support remote files
            secrets: [dump/Chart.yaml]             | helmfile.yaml:4: this is listed under secrets, but SOPS did not encrypt it
            needs: [db]                            | helmfile.yaml:4: api needs db, but there is no such release; did you mean data/db?
            needs: [web]                           | releases need each other in a cycle: api -> web -> api
            condition: a.enabled                   | helmfile.yaml:4: the state values have no map above a.enabled
            inherit: [{template: x}]               | helmfile.yaml:4: there is no template "x"
            namespace: "{{ .Values.typo }}"        | map has no entry for key "typo"
            namespace: {{ .Values.a }}             | A Helmfile is a template only if its name ends in .gotmpl
            namespace: '{{ requiredEnv "NONE" }}'  | required env var `NONE` is not set
            hooks: [{kubectlApply: {filename: a}}] | helmfile.yaml:4: Berth does not support the key kubectlApply
            hooks: [{events: [prepare], command: "false"}] | helmfile.yaml:4: the prepare hook ended with status 1
            """)
    void refusesWithFileAndLine(String line, String message) {
        Helmfile set = new Helmfile(
                directory,
                """
                >> helmfile.yaml
                releases:
                  - name: api
                    chart: ./dump
                    %s
                  - {name: web, chart: ./dump, needs: [api]}
                  - {name: db, namespace: data, chart: ./dump}
                """
                        .formatted(line));

        Outcome outcome = set.berth("template");

        assertThat(outcome.failed()).contains(message);
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void namesTheLineOfATemplateAsItWasWritten() {
        Helmfile set = new Helmfile(
                directory,
                """
                >> helmfile.yaml.gotmpl
                values: [{count: 3}]
                ---
                releases:
                {{- range until .Values.count }}
                  - {name: r{{ . }}, chart: ./dump}
                {{- end }}
                  - name: last
                    adopt: [{{ "x" }}]
                """);

        assertThat(set.berth("list").failed()).contains("helmfile.yaml.gotmpl:8: Berth does not support the key adopt");
    }

    @Test
    void warnsOfAHookThatHelmfileWouldNeverRun() {
        Helmfile set = new Helmfile(
                directory,
                ">> helmfile.yaml\nreleases:\n  - {name: a, chart: ./dump, hooks: [{events: [posync], command: 'false'}]}\n");

        Outcome outcome = set.berth("template");

        assertThat(outcome.succeeded()).contains("name: a");
        assertThat(outcome.err()).containsOnlyOnce("helmfile.yaml:2: the event \"posync\" never comes");
    }

    @Test
    void readsFilesAsWindowsSavesThem() {
        String text = "values: [{a: b}]\n---\n\n# releases\nreleases:\n  - name: {{ .Values.a }}\n    chart: ./dump\n";
        Helmfile set = new Helmfile(directory, ">> helmfile.yaml.gotmpl\n" + text);
        String clean = set.berth("template").succeeded();

        set.project.write("helmfile.yaml.gotmpl", "\uFEFF" + text.replace("\n", "\r\n"));

        assertThat(set.berth("template").succeeded()).isEqualTo(clean).contains("name: b");
    }

    @Test
    void chartsStillReachNoVariables() {
        Helmfile set = new Helmfile(
                directory,
                """
                >> helmfile.yaml
                releases: [{name: a, chart: ./dump}]
                >> dump/templates/env.yaml
                # {{ env "GREETING" }}
                """);

        assertThat(set.berth("template").failed()).contains("function \"env\" not defined");
    }

    @Test
    void refusesHelmfilesThatAreNestedInACycle() {
        Helmfile set = new Helmfile(
                directory, ">> helmfile.yaml\nhelmfiles: [b.yaml]\n>> b.yaml\nhelmfiles: [helmfile.yaml]\n");

        assertThat(set.berth("list").failed()).containsPattern("cycle: .*helmfile.yaml -> .*b.yaml -> .*helmfile.yaml");
    }

    @Test
    void includesNeedsOnlyWhenAsked() {
        Helmfile set = new Helmfile(
                directory,
                """
                >> helmfile.yaml
                releases:
                  - {name: a, chart: ./dump, needs: [b]}
                  - {name: b, chart: ./dump, needs: [c]}
                  - {name: c, chart: ./dump}
                """);
        Function<String, String> rendered = flag ->
                Yaml.readDocuments(set.berth("template -l name=a " + flag).succeeded(), "out").stream()
                        .map(object -> Tree.of(object, "metadata", "name").string())
                        .collect(Collectors.joining());

        assertThat(Stream.of("", "--include-needs", "--include-transitive-needs")
                        .map(rendered))
                .containsExactly("a", "ba", "cba");
    }

    @Test
    void takesChartsAndTheirDependenciesFromItsRepositories() throws IOException {
        Helmfile set = new Helmfile(
                directory,
                ">> parent/Chart.yaml\n{apiVersion: v2, name: parent, version: 1.0.0, dependencies: [{name: dump, version: 0.1.0, repository: '@my-charts'}]}\n");
        Path archive = directory.resolve("dump-0.1.0.tgz");
        new Terminal()
                .run("package", directory.resolve("dump"), "-d", directory)
                .succeeded();
        try (WebServer server = WebServer.start();
                DockerRegistry registry = DockerRegistry.start(directory, Map.of(), Map.of())) {
            server.serve(
                            "/index.yaml",
                            "{apiVersion: v1, entries: {dump: [{name: dump, version: 0.1.0, urls: [dump.tgz]}]}}")
                    .serve("/dump.tgz", Files.readAllBytes(archive));
            new Terminal()
                    .run("push", archive, "oci://" + registry.address() + "/team", "--plain-http")
                    .succeeded();
            set.project.write(
                    "helmfile.yaml",
                    """
                    repositories:
                      - {name: my-charts, url: "%s", username: me}
                      - {name: images, url: "%s/team", oci: true, plainHttp: true}
                    releases:
                      - {name: web, chart: my-charts/dump, version: ~0.1}
                      - {name: oci, chart: images/dump}
                      - {name: local, chart: ./parent}
                    """
                            .formatted(server.url(""), registry.address()));
            set.terminal = set.terminal.withVariable("MY_CHARTS_PASSWORD", "pw");

            assertThat(set.berth("template").succeeded()).containsSubsequence("name: web", "name: oci", "name: local");
            assertThat(server.authorizations()).containsOnly("Basic bWU6cHc=");
        }
    }

    @Test
    void decryptsTheSecretsOfEnvironmentsAndReleases() {
        AgeKey key = AgeKey.generate();
        Helmfile set = new Helmfile(
                directory,
                """
                >> helmfile.yaml
                environments: {default: {secrets: [state.yaml]}}
                releases: [{name: a, chart: ./dump, secrets: [own.yaml], values: [{password: clear}, a.yaml.gotmpl]}]
                >> a.yaml.gotmpl
                url: db://{{ .Values.token }}@db
                """);
        key.encrypt(set.project.write("state.yaml", "token: state-secret\n"));
        key.encrypt(set.project.write("own.yaml", "password: own-secret\n"));
        set.terminal = set.terminal
                .withVariable("PATH", Project.pathWith(Program.SOPS))
                .withVariable("SOPS_AGE_KEY", key.secret());

        assertThat(set.berth("template").succeeded())
                .contains("db://state-secret@db", "own-secret")
                .doesNotContain("clear", "sops");
    }
}
