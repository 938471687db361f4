package io.jenkins.plugins.berth.cli.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.Project;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Patches, held against the real kustomize, and post-renderers. */
class PostRenderTest {
    private static final String OBJECTS =
            """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web, labels: {tier: web, old: "1"}, finalizers: [a]}
            spec:
              replicas: 1
              template:
                spec:
                  tolerations: [{key: a}]
                  volumes: [{name: data, emptyDir: {}}]
                  containers:
                    - {name: side, image: side}
                    - name: app
                      image: app
                      args: [a, b]
                      env: [{name: A, value: "1"}, {name: B, value: "2"}]
                      ports: [{containerPort: 80, name: http}]
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: web}
            spec: {ports: [{port: 80, protocol: TCP}, {port: 443, protocol: TCP}]}
            ---
            apiVersion: example.org/v1
            kind: Thing
            metadata: {name: thing, annotations: {note: "kept\\n\\n"}}
            spec: {containers: [{name: a}, {name: b}], z: "end\\n\\n"}
            """;

    private Project project;

    @BeforeEach
    void chart(@TempDir Path directory) {
        project = new Project(directory);
        project.write("Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        project.write("templates/all.yaml", OBJECTS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "|{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, labels: {old: null}, finalizers: [b]}, spec: {template: {spec: {tolerations: [{key: b}], containers: [{name: app, args: [c], env: [{name: C, value: '3'}, {name: A, $patch: delete}], ports: [{containerPort: 81}]}, {name: new, image: new}]}}}}",
                "|{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: only}, {$patch: replace}], volumes: [{name: data, emptyDir: null, secret: {secretName: s}}]}}}}",
                "|{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 443, protocol: TCP, name: tls}]}}",
                "|{apiVersion: v1, kind: Service, metadata: {name: web}, $patch: delete}",
                "|{apiVersion: example.org/v1, kind: Thing, metadata: {name: thing}, spec: {containers: [{name: b, x: 1}]}}",
                "{name: 'w.*'}|{apiVersion: v1, kind: Any, metadata: {name: any, annotations: {a: b}}}",
                "{labelSelector: 'tier in (web,db),!new'}|[{op: replace, path: /spec/replicas, value: 3}, {op: replace, path: /spec/paused, value: true}, {op: add, path: /spec/template/spec/containers/1/args/-, value: c}, {op: remove, path: /metadata/labels/old}]",
                "{group: example.org, version: v1}|[{op: move, from: /spec/z, path: /spec/w}]"
            })
    void patchesAsKustomizeDoes(String targetAndPatch) {
        String[] parts = targetAndPatch.split("\\|");
        Map<String, Object> entry = new HashMap<>(
                Map.of("patch", Yaml.write(Yaml.readDocuments(parts[1], "patch").get(0))));
        if (!parts[0].isEmpty()) {
            entry.put("target", Yaml.readMap(parts[0], "target"));
        }
        project.write(
                "kustomization.yaml",
                Yaml.write(Map.of("resources", List.of("templates/all.yaml"), "patches", List.of(entry))));

        String patched = template("--patch", project.write("patches.yaml", Yaml.write(List.of(entry))))
                .succeeded();

        assertThat(Yaml.readDocuments(patched, "berth"))
                .containsExactlyInAnyOrderElementsOf(Yaml.readDocuments(
                        Program.KUSTOMIZE.run("build", project.directory()).succeeded(), "kustomize"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            {kind: Service, metadata: {name: typo}}                        | no object matches the patch's target Service typo
            [{op: remove, path: /a}]                                       | a JSON patch needs a target
            {target: {kinds: Service}, patch: []}                          | kinds is not a key of a target
            {target: {kind: Service}, patch: [{op: remove, path: /a}]}     | the operation "remove" on /a does not apply to Service web
            {target: {kind: Service}, patch: [{path: /a}]}                 | does not apply to Service web
            {target: {kind: Service}, patch: {spec: {ports: [{name: a}]}}} | each item of ports needs its port
            """)
    void refusesAPatchThatDoesNotFit(String patch, String message) {
        assertThat(template("--patch", project.write("patch.yaml", patch)).failed())
                .contains("patch.yaml: ", message);
    }

    @Test
    void aProgramChangesAndAddsObjects() {
        Path program = project.script(
                "render", "sed \"$@\"; echo '---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: added}}'");

        assertThat(template(
                                "--post-renderer",
                                program,
                                "--post-renderer-args",
                                "-s",
                                "--post-renderer-args=s/image: app/image: other/")
                        .succeeded())
                .contains("image: other", "# Source: c/templates/all.yaml", "name: added")
                .doesNotContain("postrender-filename");
    }

    @ParameterizedTest
    @CsvSource({
        "echo broken >&2; exit 3, ended with status 3: broken",
        "true, is empty",
        "echo words, is not a Kubernetes object"
    })
    void aProgramThatFailsIsAnError(String script, String message) {
        assertThat(template("--post-renderer", project.script("render", script)).failed())
                .contains(message);
    }

    private Outcome template(Object... flags) {
        return new Terminal()
                .run(Stream.concat(Stream.of("template", project.directory()), Stream.of(flags))
                        .toArray());
    }
}
