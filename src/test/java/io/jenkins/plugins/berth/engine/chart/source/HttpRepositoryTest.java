package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpRepositoryTest {
    private static final String LOGIN = new Credentials("me", "hunter2").basic();

    private final WebServer server = WebServer.start();
    private final String repository =
            Published.repository(server, "db", "1.2.0", "1.10.0", "2.0.0-rc.1", "1.2.7", "0.9.0");

    @TempDir
    Path home;

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource({"'', 1.10.0", "1.2.0, 1.2.0", "~1.2, 1.2.7", "<1, 0.9.0", ">0.0.0-0, 2.0.0-rc.1"})
    void theNewestVersionInTheRangeIsTaken(String range, String version) {
        assertThat(load(db().version(range)).metadata().version()).isEqualTo(version);
    }

    @Test
    void aFolderAnArchiveAndItsAddressAreLoaded() throws IOException {
        ChartFiles.named("local").writeIn(home);
        Files.write(home.resolve("p.tgz"), Published.archive("packed", "1.0.0"));

        assertThat(load(ChartRequest.builder("local"))).hasToString("local-1.0.0");
        assertThat(load(ChartRequest.builder("./p.tgz"))).hasToString("packed-1.0.0");
        assertThat(load(ChartRequest.builder(repository + "/db-0.9.0.tgz"))).hasToString("db-0.9.0");
    }

    @Test
    void whatIsMissingIsNamed() {
        assertThatThrownBy(() -> load(ChartRequest.builder("./shop"))).hasMessage("there is no chart at ./shop");
        assertThatThrownBy(() -> load(ChartRequest.builder("charts/shop")))
                .hasMessageContainingAll("no chart at charts/shop", "names no repository \"charts\"");
        assertThatThrownBy(() -> load(ChartRequest.builder("shop").repository(repository)))
                .hasMessageEndingWith("has no chart \"shop\"");
        assertThatThrownBy(() -> load(db().version("^3")))
                .hasMessageContaining("no version that matches ^3; the newest are 2.0.0-rc.1, 1.10.0");
        assertThatThrownBy(() -> load(db().version("newest"))).hasMessageContaining("neither a version nor a range");
        assertThatThrownBy(() -> load(db().repository(server.url("/other"))))
                .hasMessageEndingWith("/other/index.yaml: HTTP 404 (not found)");
    }

    @Test
    void aRepositoryThatHelmAddedIsUsedWithItsLogin() {
        Path chart = ChartFiles.named("shop").writeIn(home);
        Path site = home.resolve("site");
        Program.HELM.run("package", chart, "-d", site).succeeded();
        Program.HELM.run("repo", "index", site).succeeded();
        for (String file : List.of("index.yaml", "shop-1.0.0.tgz")) {
            server.route("/" + file, exchange -> {
                boolean known = LOGIN.equals(exchange.getRequestHeaders().getFirst("Authorization"));
                WebServer.answer(exchange, known ? 200 : 401, Files.readAllBytes(site.resolve(file)));
            });
        }
        Program.HELM
                .run(
                        "repo",
                        "add",
                        "ours",
                        server.url(""),
                        "--username=me",
                        "--password=hunter2",
                        "--repository-config",
                        home.resolve("repositories.yaml"),
                        "--repository-cache",
                        home.resolve("helm-cache"))
                .succeeded();

        assertThat(load(ChartRequest.builder("ours/shop"))).hasToString("shop-1.0.0");
        assertThat(load(ChartRequest.builder(server.url("/shop-1.0.0.tgz")))).hasToString("shop-1.0.0");
        assertThatThrownBy(() -> load(ChartRequest.builder("ours/shop").credentials("me", "wrong")))
                .hasMessageEndingWith("(credentials are missing or wrong)");
    }

    @Test
    void credentialsFollowTheIndexToAnotherHostOnlyOnRequest() {
        try (WebServer other = WebServer.start().serve("/db.tgz", Published.archive("db", "1.0.0"))) {
            server.serve(
                    "/charts/index.yaml", "entries: {db: [{version: 1.0.0, urls: ['" + other.url("/db.tgz") + "']}]}");

            load(db().credentials("me", "hunter2"));
            load(db().credentials("me", "hunter2").passCredentials(true));

            assertThat(server.authorizations()).containsExactly(LOGIN, LOGIN);
            assertThat(other.authorizations()).containsExactly("", LOGIN);
        }
    }

    @Test
    void anArchiveIsDownloadedOnceUnlessTheCacheIsDamaged() throws IOException {
        load(db());
        load(db());
        assertThat(server.targets()).containsOnlyOnce("/charts/db-1.10.0.tgz");

        try (Stream<Path> cached = Files.list(home.resolve(".cache/berth/charts"))) {
            Files.writeString(cached.findFirst().orElseThrow(), "damaged");
        }

        assertThat(load(db())).hasToString("db-1.10.0");
    }

    @Test
    void anUnchangedIndexComesFromTheCache() {
        server.route("/charts/index.yaml", exchange -> {
            exchange.getResponseHeaders().add("ETag", "\"1\"");
            WebServer.answer(exchange, 200, "entries: {db: [{version: 0.9.0, urls: [db-0.9.0.tgz]}]}".getBytes(UTF_8));
        });
        load(db());
        server.answer("/charts/index.yaml", 304, "ETag", "\"1\"");

        assertThat(load(db())).hasToString("db-0.9.0");
        assertThat(server.seen().get(2).headers()).containsEntry("if-none-match", "\"1\"");
    }

    @Test
    void aCacheThatCannotBeWrittenIsDoneWithout() throws IOException {
        Files.createFile(home.resolve(".cache"));

        assertThat(load(db())).hasToString("db-1.10.0");
    }

    @Test
    void anArchiveThatDiffersFromItsDigestIsRefused() {
        server.serve("/charts/db-1.10.0.tgz", Published.archive("db", "6.6.6"));

        assertThatThrownBy(() -> load(db())).hasMessageContaining("db-1.10.0.tgz is damaged or was replaced");
    }

    @Test
    void theQueryOfARepositoryGoesWithEachRequest() {
        load(db().repository(repository + "?sig=1"));

        assertThat(server.targets()).containsExactly("/charts/index.yaml?sig=1", "/charts/db-1.10.0.tgz?sig=1");
    }

    private ChartRequest.Builder db() {
        return ChartRequest.builder("db").repository(repository);
    }

    private Chart load(ChartRequest.Builder request) {
        return Published.load(request, home);
    }
}
