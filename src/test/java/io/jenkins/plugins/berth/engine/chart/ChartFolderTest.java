package io.jenkins.plugins.berth.engine.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChartFolderTest {
    @TempDir
    Path folder;

    @Test
    void givesEachFileItsRole() {
        Chart chart = Chart.load(ChartFiles.named("shop")
                .values("replicas: 2")
                .template("b.yaml", "")
                .template("a/c.yaml", "")
                .template(".swp", "")
                .file("values.schema.json", "{}")
                .file("Chart.lock", "digest: sha256:00\ngenerated: 2025-01-31T12:00:00.5+01:00\ndependencies: []")
                .file("README.md", "")
                .file("charts/db.tgz.prov", "")
                .file("charts/_old/junk", "")
                .file("charts/cache-1.0.0.tgz", ChartFiles.named("cache").packed())
                .subchart(ChartFiles.named("db"))
                .writeIn(folder));

        assertThat(names(chart.templates())).containsExactly("templates/a/c.yaml", "templates/b.yaml");
        assertThat(names(chart.files())).containsExactly("README.md", "charts/db.tgz.prov");
        assertThat(chart.subcharts()).extracting(Chart::name).containsExactly("cache", "db");
        assertThat(chart.values()).containsEntry("replicas", 2.0);
        assertThat(chart.schema().orElseThrow().text()).isEqualTo("{}");
        assertThat(chart.lock().orElseThrow().toMap()).containsEntry("generated", "2025-01-31T12:00:00.5+01:00");
    }

    @Test
    void aCallerCannotChangeALoadedChart() {
        Chart chart = ChartFiles.named("shop").values("a: 1").file("f", "x").load();

        chart.values().clear();
        chart.files().get(0).data()[0] = 'y';
        chart.metadata().toMap().clear();

        assertThat(chart.values()).containsKey("a");
        assertThat(chart.files().get(0).text()).isEqualTo("x");
        assertThat(chart.name()).isEqualTo("shop");
    }

    @Test
    void saysWhatIsNotAChart() {
        assertRefused(folder.resolve("none"), "there is no chart at " + folder.resolve("none"));
        assertRefused(folder, folder + " is not a chart: it has no Chart.yaml");
    }

    @Test
    void namesTheLineOfABadIgnoreRule() {
        assertRefused(ChartFiles.named("a").file(".helmignore", "# x\n**/*.md").writeIn(folder), "a/.helmignore:2: ");
        assertRefused(ChartFiles.named("b").file(".helmignore", "[a").writeIn(folder), "b/.helmignore:1: malformed");
    }

    @Test
    void aStrayArchiveIsRefusedByNameUnlessItIsIgnored() {
        ChartFiles chart = ChartFiles.named("shop").file("backup.tgz", new byte[LoadBudget.MAX_FILE_BYTES + 1]);

        assertRefused(chart.writeIn(folder), "shop/backup.tgz: this file has 5242881 bytes, over the limit of 5 MiB");
        assertThat(names(Chart.load(chart.file(".helmignore", "*.tgz").writeIn(folder))
                        .files()))
                .containsExactly(".helmignore");
    }

    @Test
    void aStrayFileAmongTheSubchartsIsRefusedByName() {
        assertRefused(ChartFiles.named("a").file("charts/old.zip", "").writeIn(folder), "a/charts/old.zip is neither");
        assertRefused(
                ChartFiles.named("b").file("charts/old.tgz", "text").writeIn(folder),
                "b/charts/old.tgz is not a chart archive");
    }

    @Test
    void followsLinksWithinTheChart() throws IOException {
        Path chart = ChartFiles.named("shop").file("conf/a.ini", "x").writeIn(folder);
        Files.createSymbolicLink(chart.resolve("more"), Path.of("conf"));
        Files.createSymbolicLink(chart.resolve("z.ini"), Path.of("conf/a.ini"));

        List<ChartFile> files = Chart.load(Files.createSymbolicLink(folder.resolve("link"), chart))
                .files();

        assertThat(names(files)).containsExactly("conf/a.ini", "more/a.ini", "z.ini");
        assertThat(files).extracting(ChartFile::text).containsOnly("x");
    }

    @Test
    void refusesLinksThatLeaveTheChartOrLoop() throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.txt"), "private");
        for (String name : List.of("notes.txt", ".helmignore")) {
            Path chart = ChartFiles.named("with" + name).writeIn(folder);
            Files.createSymbolicLink(chart.resolve(name), outside);
            assertRefused(chart, name + ": this symbolic link leaves the chart");
        }
        Path looping = ChartFiles.named("looping").writeIn(folder);
        Files.createSymbolicLink(looping.resolve("again"), Path.of("."));
        assertRefused(looping, "looping/again: this symbolic link leads to a folder that contains it");
    }

    @Test
    void aLinkedSubchartMayLieOutsideOnlyIfItIsDeclaredAsALocalDependency() throws IOException {
        ChartFiles.named("library").writeIn(folder);
        ChartFiles shop = ChartFiles.named("shop");
        Path chart = shop.writeIn(folder);
        Files.createSymbolicLink(
                Files.createDirectory(chart.resolve("charts")).resolve("library"), Path.of("../../library"));
        assertRefused(chart, "shop/charts/library: this symbolic link leaves the chart");

        shop.metadata("dependencies: [{name: library, version: 1.0.0, repository: 'file://../library'}]")
                .writeIn(folder);
        assertThat(Chart.load(chart).subcharts()).extracting(Chart::name).containsExactly("library");

        Files.createSymbolicLink(folder.resolve("library/up"), Path.of(".."));
        assertRefused(chart, "shop/charts/library/up: this symbolic link leaves the chart");
    }

    private static List<String> names(List<ChartFile> files) {
        return files.stream().map(ChartFile::name).toList();
    }

    private static void assertRefused(Path chart, String message) {
        assertThatThrownBy(() -> Chart.load(chart))
                .isInstanceOf(BerthException.class)
                .hasMessageContaining(message);
    }
}
