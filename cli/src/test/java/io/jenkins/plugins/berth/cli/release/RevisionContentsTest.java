package io.jenkins.plugins.berth.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.source.DockerRegistry;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a revision says of itself, and the tests that can be part of a deploy. */
class RevisionContentsTest {
    private final Workplace here = new Workplace();

    @TempDir
    Path folder;

    private Tree facts(String line) {
        return here.json(line).at("berth");
    }

    @Test
    void anOverwrittenTagShowsInTheHistoryAndARollbackKeepsItsGoalsContents() throws IOException {
        try (DockerRegistry registry = DockerRegistry.start(folder, Map.of(), Map.of())) {
            String remote = "oci://" + registry.address() + "/team";
            Chart chart = Chart.load(Workplace.CHART);
            String first = push(chart, remote);
            here.terminal
                    .withVariable("GIT_COMMIT", "c0ffee")
                    .withVariable("USER", "ann")
                    .run("install", "shop", remote + "/shop", "--plain-http")
                    .succeeded();
            String second = push(chart.withVersions("", "3.5"), remote);
            here.berth("upgrade shop " + remote + "/shop --plain-http").succeeded();
            here.berth("rollback shop 1").succeeded();
            here.helm("rollback shop 2").succeeded();
            here.helm("upgrade shop CHART").succeeded();

            List<Tree> history = here.json("history shop").items().stream()
                    .map(row -> row.at("berth"))
                    .toList();
            assertThat(history)
                    .extracting(facts -> facts.at("ociDigest").string())
                    .containsExactly(first, second, first, second, "");
            assertThat(history.get(1).at("images").strings()).containsExactly("example/shop:3.5");
            assertThat(facts("get metadata shop --revision 1").map())
                    .containsEntry("chartSource", remote + "/shop:1.2.0")
                    .containsEntry("contentDigest", ChartPackage.contentDigest(chart))
                    .containsEntry("user", "ann")
                    .containsEntry("commit", "c0ffee");
            assertThat(here.berth("status shop --revision 1").succeeded())
                    .contains("USER: ann\n", "OCI_DIGEST: " + first, "IMAGES: example/shop:3.4\n");
            assertThat(here.berth("history shop").succeeded()).contains("OCI DIGEST", first.substring(0, 19), "c0ffee");
        }
    }

    private String push(Chart chart, String remote) {
        return here.berth("push --force --plain-http " + ChartPackage.of(chart).writeIn(folder) + " " + remote)
                .succeeded()
                .replaceFirst("(?s).*Digest: ", "")
                .strip();
    }

    @Test
    void anImageThatDependsOnASecretIsStoredMasked() {
        Path chart = ChartFiles.named("job")
                .template(
                        "job.yaml",
                        """
                apiVersion: batch/v1
                kind: CronJob
                metadata: {name: job}
                spec:
                  schedule: '@yearly'
                  jobTemplate: {spec: {template: {spec: {restartPolicy: Never,
                    initContainers: [{name: a, image: 'setup:1'}], containers: [{name: b, image: 'app:{{ upper .Values.token }}'}]}}}}
                """)
                .writeIn(folder);

        here.berth("install job " + chart + " --set token=hunter2-hunter2 --secret-path token")
                .succeeded();

        assertThat(facts("status job").at("images").strings()).hasSize(2).contains("setup:1");
        assertThat(here.berth("history job").succeeded()).doesNotContainIgnoringCase("hunter2");
    }

    @Test
    void aRevisionThatFailsItsTestsIsUndone() {
        here.berth("install shop CHART --test --set greeting=good").succeeded();
        assertThat(facts("status shop").at("tests").string()).isEqualTo("passed");

        assertThat(here.berth("upgrade shop CHART --test --rollback-on-failure --set greeting=bad,check.exit-code=1")
                        .failed())
                .contains("shop-check");

        assertThat(here.greeting("shop")).isEqualTo("good");
        assertThat(here.history("shop")).containsExactly("1 superseded", "2 failed", "3 deployed");
        assertThat(here.json("history shop").items())
                .extracting(row -> row.at("berth", "tests").string())
                .containsExactly("passed", "failed", "");
    }

    @Test
    void aTestsResultIsWrittenAsJUnitXmlEvenIfItFails() {
        here.berth("install shop CHART --set check.exit-code=1").succeeded();

        here.berth("test shop --junit " + folder.resolve("tests.xml")).failed();

        assertThat(folder.resolve("tests.xml"))
                .content()
                .contains("name=\"shop-check\"", "<failure", "checked the shop");
    }

    @Test
    void validatingRendersForTheClusterAndChangesNothing() {
        String map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: shop}\n";
        Path good = ChartFiles.named("good")
                .template(
                        "a.yaml",
                        map
                                + "data: {v: {{ .Capabilities.KubeVersion }}, ns: {{ (lookup `v1` `Namespace` `` `default`).metadata.name }}}")
                .writeIn(folder);
        Path bad = ChartFiles.named("bad")
                .template("a.yaml", map + "date: {a: b}".replace("\n", ""))
                .writeIn(folder);

        assertThat(here.berth("template r --validate " + good).succeeded())
                .contains("ns: default")
                .isEqualTo(here.helm("template r --dry-run=server " + good).succeeded());
        here.berth("template r --validate -n absent " + good).succeeded();
        assertThat(here.berth("template r --dry-run=server " + bad).failed()).contains("date");
        here.assertEmpty();
    }
}
