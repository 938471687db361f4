package io.jenkins.plugins.berth.engine.chart.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingDependenciesTest {
    private final WebServer server = WebServer.start();
    private final String repository = Published.repository(server, "db", "1.0.0", "1.5.0", "2.0.0");
    private final String db = "{name: db, version: ^1.0.0, repository: '" + repository + "'}";

    @TempDir
    Path home;

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theyAreFetchedOnceAndTheFolderStaysAsItIs() {
        Path folder = needing("shop", db, db.replace("}", ", alias: second}")).writeIn(home);

        assertThat(shop().subcharts()).hasToString("[db-1.5.0]");
        assertThat(server.targets()).containsExactly("/charts/index.yaml", "/charts/db-1.5.0.tgz");
        assertThat(folder.toFile().list()).containsExactly("Chart.yaml");
    }

    @Test
    void whatChartsHoldsIsNotFetched() {
        needing("shop", db).subchart(ChartFiles.named("db")).writeIn(home);

        assertThat(shop().subcharts()).hasToString("[db-1.0.0]");
        assertThat(server.seen()).isEmpty();
    }

    @Test
    void theLockPinsTheVersionOfANamedRepository() throws IOException {
        Files.writeString(
                home.resolve("repositories.yaml"), "repositories: [{name: ours, url: '" + repository + "/'}]");
        needing("shop", db.replace(repository, "@ours"))
                .file("Chart.lock", "dependencies: [" + db.replace("^", "") + "]")
                .writeIn(home);

        assertThat(shop().subcharts()).hasToString("[db-1.0.0]");
    }

    @Test
    void aLockThatContradictsChartYamlIsRefused() {
        needing("shop", db)
                .file("Chart.lock", "dependencies: [" + db.replace("^1", "2") + "]")
                .writeIn(home);

        assertThatThrownBy(this::shop)
                .hasMessageStartingWith("dependency db of shop: the lock file pins no version that fits");
    }

    @Test
    void aFolderIsReadWithItsOwnDependencies() {
        needing("shop", file("lib")).writeIn(home);
        needing("lib", db).writeIn(home);

        assertThat(shop().subcharts().get(0).subcharts()).hasToString("[db-1.5.0]");
    }

    @Test
    void foldersThatNeedEachOtherAreRefused() {
        needing("shop", file("lib")).writeIn(home);
        needing("lib", file("shop")).writeIn(home);

        assertThatThrownBy(this::shop).hasMessageEndingWith("file://../lib depends on itself");
    }

    @Test
    void aFolderOfTheWrongVersionIsRefused() {
        needing("shop", file("lib").replace("1.x", "2.x")).writeIn(home);
        ChartFiles.named("lib").writeIn(home);

        assertThatThrownBy(this::shop).hasMessageEndingWith("holds lib 1.0.0, not lib 2.x");
    }

    @Test
    void aDownloadedChartReadsNoFolder() {
        Path lib = ChartFiles.named("lib").writeIn(home);
        server.serve(
                "/shop.tgz",
                needing("shop", file("lib").replace("../lib", lib.toString())).packed());

        assertThatThrownBy(() -> Published.load(ChartRequest.builder(server.url("/shop.tgz")), home))
                .hasMessageContaining("a packed chart may not read file://");
    }

    @Test
    void aHostThatOnlyTheChartNamesGetsNoCredentials() {
        needing("shop", db).writeIn(home);
        try (WebServer origin =
                WebServer.start().serve("/shop.tgz", needing("shop", db).packed())) {
            Published.load(ChartRequest.builder(origin.url("/shop.tgz")).credentials("me", "pw"), home);
            Published.load(ChartRequest.builder("shop").credentials("me", "pw"), home);

            assertThat(origin.authorizations()).containsExactly(new Credentials("me", "pw").basic());
            assertThat(server.authorizations()).containsOnly("");
        }
    }

    @Test
    void oneWithoutARepositoryIsNamed() {
        needing("shop", "{name: db, version: 1.0.0}").writeIn(home);

        assertThatThrownBy(this::shop)
                .hasMessage("dependency db of shop: it is not in charts/, and has no repository to fetch it from");
    }

    private Chart shop() {
        return Published.load(ChartRequest.builder("shop"), home);
    }

    private static String file(String name) {
        return "{name: " + name + ", version: 1.x, repository: 'file://../" + name + "'}";
    }

    private static ChartFiles needing(String name, String... dependencies) {
        return ChartFiles.named(name).metadata("dependencies: [" + String.join(", ", dependencies) + "]");
    }
}
