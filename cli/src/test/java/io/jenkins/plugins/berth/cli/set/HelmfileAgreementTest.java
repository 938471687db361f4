package io.jenkins.plugins.berth.cli.set;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Helmfile 1.5.2 is the specification. */
class HelmfileAgreementTest {
    @TempDir
    Path directory;

    static Stream<Arguments> projects() throws IOException {
        String all = Files.readString(Path.of("cli/src/test/resources/helmfile/agreement.txt"));
        return Stream.of(all.split("(?m)^==== ")).skip(1).map(project -> {
            String[] heading = (project.substring(0, project.indexOf('\n')) + "|").split("\\|", -1);
            return Arguments.of(heading[0], heading[1], project.substring(project.indexOf('\n') + 1));
        });
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("projects")
    void listsAndRendersTheSame(String title, String arguments, String files) {
        Helmfile set = new Helmfile(directory, files);

        assertThat(set.berth("list --output json " + arguments).succeeded())
                .isEqualTo(set.helmfile("list --skip-charts --output json " + arguments)
                        .succeeded());
        assertThat(set.berth("template " + arguments).succeeded())
                .contains("kind: ConfigMap")
                .isEqualTo(set.helmfile("template --skip-deps " + arguments).succeeded());
    }

    @Test
    void takesVersionsFromTheLockFile() {
        Helmfile set = new Helmfile(
                directory,
                """
                >> helmfile.yaml
                repositories: [{name: stable, url: "http://127.0.0.1:1"}]
                releases:
                  - {name: old, chart: stable/db, version: ~1.2}
                  - {name: new, chart: stable/db, version: ">=2"}
                  - {name: local, chart: ./dump}
                >> helmfile.lock
                dependencies:
                  - {name: db, repository: "http://127.0.0.1:1", version: 1.2.7}
                  - {name: db, repository: "http://127.0.0.1:1", version: 2.0.1}
                """);

        assertThat(set.berth("list -o json").succeeded())
                .contains("1.2.7", "2.0.1")
                .isEqualTo(set.helmfile("list --skip-charts --output json").succeeded());
    }

    @Test
    void patchesChartsAndTakesDirectoriesOfManifests() {
        Helmfile set = new Helmfile(
                directory,
                """
                >> helmfile.yaml
                releases:
                  - name: patched
                    namespace: shop
                    chart: ./dump
                    strategicMergePatches:
                      - {apiVersion: v1, kind: ConfigMap, metadata: {name: patched, namespace: shop}, data: {more: "1"}}
                    jsonPatches: [json.yaml.gotmpl]
                  - {name: plain, chart: ./plain}
                  - {name: built, chart: ./built, values: [{images: [{name: api, newTag: "2"}]}]}
                >> json.yaml.gotmpl
                target: {version: v1, kind: ConfigMap, name: {{ .Release.Name }}}
                patch: [{op: add, path: /data/added, value: x}]
                >> plain/a.yaml
                {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
                >> plain/below/b.yaml.gotmpl
                {apiVersion: v1, kind: ConfigMap, metadata: {name: b-{{ .Release.Name }} }}
                >> built/kustomization.yaml
                {resources: [pod.yaml], namePrefix: my-}
                >> built/pod.yaml
                {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: "api:1"}]}}
                """);

        assertThat(Yaml.readDocuments(set.berth("template").succeeded(), "berth"))
                .hasSize(4)
                .containsExactlyInAnyOrderElementsOf(
                        Yaml.readDocuments(set.helmfile("template --skip-deps").succeeded(), "helmfile"));
    }
}
