package io.jenkins.plugins.berth.cli.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dependencies and their lock files, both ways between Berth and the real Helm. */
class DependencyCommandTest {
    private final Workbench bench;
    private final WebServer server = WebServer.start();
    private final String url;

    DependencyCommandTest(@TempDir Path home) {
        bench = new Workbench(home);
        bench.archive("db", "1.0.0", "site");
        bench.archive("db", "1.1.0", "site");
        bench.archive("db", "2.0.0", "site");
        bench.archive("cache", "1.0.0", "site");
        url = bench.serve("site", server);
        ChartFiles.named("common").writeIn(home);
        bench.berth("repo", "add", "ours", url).succeeded();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private Path shop(String range) {
        return ChartFiles.named("shop")
                .metadata("dependencies: [{name: db, version: '" + range + "', repository: '" + url + "'}]")
                .writeIn(bench.home());
    }

    @ParameterizedTest
    @CsvSource({"v2, Chart.yaml, Chart.lock", "v1, requirements.yaml, requirements.lock"})
    void eachBuildsFromTheOthersLock(String apiVersion, String listing, String lockName) throws IOException {
        String metadata = "apiVersion: " + apiVersion + "\nname: shop\nversion: 1.0.0\n";
        String dependencies =
                """
                dependencies:
                - {name: db, version: '>=1.0 <2', repository: '%s/', condition: db.on, tags: [a], import-values: [x, {parent: p, child: c}]}
                - {name: cache, version: 1.x, repository: '@ours', alias: fast}
                - {name: common, version: '*', repository: 'file://../common', enabled: true}
                - {name: own, version: ~1.0}
                """
                        .formatted(url);
        Path chart = ChartFiles.named("shop")
                .file("Chart.yaml", metadata)
                .file(listing, (listing.equals("Chart.yaml") ? metadata : "") + dependencies)
                .subchart(ChartFiles.named("own"))
                .writeIn(bench.home());
        Path lock = chart.resolve(lockName);
        assertThat(bench.both("dependency", "list", chart)).contains("missing");

        bench.berth("dep", "up", chart).succeeded();
        String ours = Files.readString(lock);
        assertThat(Workbench.names(chart.resolve("charts")))
                .containsExactly("cache-1.0.0.tgz", "common-1.0.0.tgz", "db-1.1.0.tgz", "own");
        assertThat(bench.both("dependency", "list", chart)).contains("ok", "unpacked");
        bench.helm("dependency", "build", chart).succeeded();
        bench.berth("dependency", "update", chart).succeeded();
        assertThat(lock).hasContent(ours);

        Files.delete(lock);
        bench.helm("dependency", "update", chart).succeeded();
        assertThat(Files.readString(lock)).startsWith(ours.substring(0, ours.indexOf("generated:")));
        Files.delete(chart.resolve("charts/db-1.1.0.tgz"));
        bench.berth("dependency", "build", chart).succeeded();
        assertThat(chart.resolve("charts/db-1.1.0.tgz")).exists();
    }

    @Test
    void buildKeepsToTheLockAndUpdateReplacesWhatIsOutdated() {
        Path chart = shop("^1");
        bench.berth("dependency", "build", chart).succeeded();
        bench.archive("db", "1.2.0", "site");
        bench.serve("site", server);

        bench.berth("dependency", "build", chart).succeeded();
        assertThat(Workbench.names(chart.resolve("charts"))).containsExactly("db-1.1.0.tgz");

        shop("^2");
        assertThat(bench.berth("dependency", "build", chart).failed()).contains("Chart.lock is out of sync");
        assertThat(bench.both("dependency", "list", chart)).contains("wrong version");
        bench.berth("package", "-u", chart, "-d", bench.path("out")).succeeded();
        assertThat(Workbench.names(chart.resolve("charts"))).containsExactly("db-2.0.0.tgz");
    }

    @Test
    void aDependencyThatCannotBeHadChangesNothing() {
        Path chart = ChartFiles.named("shop")
                .metadata(
                        "dependencies: [{name: db, version: 1.x, repository: '@ours'}, {name: cache, version: 9.x, repository: '@ours'}]")
                .writeIn(bench.home());

        assertThat(bench.berth("dependency", "update", chart).failed())
                .contains("dependency cache of shop", "no version that matches 9.x");
        assertThat(Workbench.names(chart)).containsExactly("Chart.yaml");
    }

    @Test
    void anArchiveThatTheRangeOrTheLockExcludesIsNotUsedSilently() {
        Path chart = shop("^1");
        bench.berth("dependency", "update", chart).succeeded();
        assertThat(bench.berth("template", chart).err()).isEmpty();

        bench.archive("db", "1.0.0", "shop/charts");
        assertThat(bench.berth("template", chart).err())
                .contains("holds db 1.0.0, but the lock file pins 1.1.0")
                .doesNotContain("holds db 1.1.0");

        shop("^2");
        assertThat(bench.berth("template", chart).err()).contains("holds db 1.1.0, but Chart.yaml asks for ^2");
        assertThat(bench.berth("package", chart, "-d", bench.path("out")).err()).contains("Chart.yaml asks for ^2");
        assertThat(bench.berth("lint", chart).succeeded()).contains("Chart.yaml asks for ^2");
    }
}
