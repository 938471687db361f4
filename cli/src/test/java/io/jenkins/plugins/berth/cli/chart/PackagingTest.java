package io.jenkins.plugins.berth.cli.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** create, package, show and pull, beside the real Helm. */
class PackagingTest {
    private final Workbench bench;

    PackagingTest(@TempDir Path home) {
        bench = new Workbench(home);
    }

    private static ChartFiles shop() {
        return ChartFiles.named("shop")
                .metadata(
                        "# A comment\nappVersion: '2'\nmaintainers: [{name: Zoë}]\ndependencies: [{name: db, version: 1.x, repository: ''}]")
                .values("\uFEFF# Kept\r\nimage: {tag: v1, ports: [80, 443]}\r\nhosts: [{name: a}, {name: b}]\r\n")
                .file("values.schema.json", "{}")
                .file(
                        "Chart.lock",
                        "dependencies: [{name: db, version: 1.0.0, repository: ''}]\ndigest: x\ngenerated: '2025-01-31T12:00:00.5+01:00'")
                .file("README.md", "Read me")
                .file("crds/thing.yaml", "kind: CustomResourceDefinition")
                .file("files/" + "long".repeat(40) + ".txt", "text")
                .file(".helmignore", "*.bak")
                .file("old.bak", "ignored")
                .template("map.yaml", "kind: ConfigMap")
                .file(
                        "charts/db-1.0.0.tgz",
                        ChartFiles.named("db").values("size: 1").packed());
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop", "My_Chart.2"})
    void theStarterPassesHelmsStrictLintAndGetsNoAdvice(String name) {
        Path chart = bench.path(name);
        String everything =
                "ingress.enabled=true,ingress.tlsSecret=s,autoscaling.enabled=true,env.A=1,nodeSelector.a=b";
        bench.berth("create", chart).succeeded();

        bench.helm("lint", "--strict", chart, "--set", everything).succeeded();
        assertThat(bench.berth("lint", "--quiet", chart).succeeded()).isEmpty();
        assertThat(bench.both("template", chart, "--set", everything))
                .contains("kind: Ingress", "kind: HorizontalPodAutoscaler", "nodeSelector: {\"a\":\"b\"}");
        assertThat(bench.berth("create", chart).failed()).contains("already exists");
    }

    @Test
    void anotherStarterIsCopiedUnderTheNewName() {
        ChartFiles.named("ours")
                .template("a.yaml", "name: <CHARTNAME>")
                .writeIn(bench.path(".local/share/helm/starters"));

        bench.berth("create", bench.path("web"), "--starter", "ours").succeeded();

        assertThat(Workbench.contents(bench.path("web"))).containsEntry("templates/a.yaml", "name: web");
        assertThat(Chart.load(bench.path("web"))).hasToString("web-0.1.0");
    }

    @Test
    void aPackageHasHelmsFilesAndOnlyDependsOnTheContent() throws IOException {
        Path chart = shop().writeIn(bench.home());
        Path copy = shop().writeIn(bench.path("elsewhere"));
        Files.setLastModifiedTime(copy.resolve("Chart.yaml"), FileTime.fromMillis(1_000_000));

        bench.helm("package", chart, "-d", bench.path("helm"), "--version", "1.2.3+b7", "--app-version", "9")
                .succeeded();
        String printed = bench.berth(
                        "package", chart, "-d", bench.path("one"), "--version", "1.2.3+b7", "--app-version", "9")
                .succeeded();
        bench.berth("package", copy, "-d", bench.path("two"), "--version", "1.2.3+b7", "--app-version", "9")
                .succeeded();

        Path archive = bench.path("one/shop-1.2.3+b7.tgz");
        Path helms = bench.path("helm/shop-1.2.3+b7.tgz");
        assertThat(printed).isEqualTo("Successfully packaged chart and saved it to: " + archive + "\n");
        assertThat(archive).hasSameBinaryContentAs(bench.path("two/shop-1.2.3+b7.tgz"));
        assertThat(Workbench.contents(archive)).isEqualTo(Workbench.contents(helms));
        assertThat(bench.helm("template", archive).succeeded()).contains("kind: ConfigMap");
        assertThat(ChartPackage.contentDigest(Chart.load(helms)))
                .isEqualTo(ChartPackage.contentDigest(Chart.load(chart).withVersions("1.2.3+b7", "9")))
                .isNotEqualTo(ChartPackage.contentDigest(Chart.load(chart)));
    }

    @Test
    void whatCannotBePackagedLeavesNothing() {
        Path lacking =
                ChartFiles.named("a").metadata("dependencies: [{name: db}]").writeIn(bench.home());
        Path schema = ChartFiles.named("b").file("values.schema.json", "{\n,").writeIn(bench.home());

        assertThat(bench.berth("package", lacking, "-d", bench.path("out")).failed())
                .contains("missing in charts/: db");
        assertThat(bench.berth("package", schema, "-d", bench.path("out")).failed())
                .contains("b/values.schema.json:2");
        assertThat(bench.berth("package", shop().writeIn(bench.home()), "--version", "../x", "-d", bench.path("out"))
                        .failed())
                .contains("such as 1.2.3");
        assertThat(bench.berth("package", bench.path("shop"), "-d", bench.path("shop/README.md"))
                        .failed())
                .contains("README.md/shop-1.0.0.tgz");
        assertThat(bench.path("out")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "all",
                "chart",
                "values",
                "readme",
                "crds",
                "values --jsonpath={.image.tag}:{.image.ports[1]}",
                "values --jsonpath={.hosts[*].name}{\"\\n\"}",
                "values --jsonpath={.image}",
                "values --jsonpath={..tag}"
            })
    void showPrintsWhatHelmDoes(String arguments) {
        assertThat(bench.both((Object[]) ("show " + arguments + " " + shop().writeIn(bench.home())).split(" ")))
                .isNotEmpty();
    }

    @Test
    void pullWritesTheArchiveOrItsFolder() {
        Path archive = bench.archive("db", "1.0.0", "site");
        try (WebServer server = WebServer.start()) {
            String url = bench.serve("site", server);

            bench.berth("pull", "db", "--repo", url, "-d", bench.path("out")).succeeded();
            Object[] untar = {"fetch", url + "/db-1.0.0.tgz", "-d", bench.path("out"), "--untar", "--untardir", "src"};
            bench.berth(untar).succeeded();

            assertThat(bench.path("out/db-1.0.0.tgz")).hasSameBinaryContentAs(archive);
            assertThat(Workbench.contents(bench.path("out/src/db"))).isEqualTo(Workbench.contents(archive));
            assertThat(bench.berth(untar).failed()).contains("already exists");
            assertThat(Workbench.names(bench.path("out/src"))).containsExactly("db");
        }
    }

    @Test
    void anArchiveCannotUnpackOutsideItsFolder() {
        TarArchiveEntry link = new TarArchiveEntry("db/link", TarConstants.LF_SYMLINK);
        link.setLinkName("../..");
        List<byte[]> archives = List.of(
                ChartFiles.named("db").packed(new TarArchiveEntry("db/../../escaped")),
                ChartFiles.named("db").packed(link, new TarArchiveEntry("db/link/escaped")),
                ChartFiles.named("db")
                        .file("Chart.yaml", "name: ../escaped\nversion: 1.0.0")
                        .packed(),
                ChartFiles.named("db")
                        .file("a", "a file")
                        .file("a/b", "and a folder")
                        .packed());
        try (WebServer server = WebServer.start()) {
            for (byte[] archive : archives) {
                server.serve("/db.tgz", archive);

                assertThat(bench.berth("pull", server.url("/db.tgz"), "--untar", "-d", bench.path("out/in"))
                                .failed())
                        .startsWith("Error: ");
                assertThat(Workbench.names(bench.path("out/in"))).isEmpty();
                assertThat(Workbench.names(bench.path("out"))).isSubsetOf("in");
            }
        }
    }
}
