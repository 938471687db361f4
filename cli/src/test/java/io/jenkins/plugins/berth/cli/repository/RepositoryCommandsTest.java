package io.jenkins.plugins.berth.cli.repository;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.chart.Workbench;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** repo, search and env, on the files that the real Helm uses too. */
class RepositoryCommandsTest {
    private final Workbench bench;
    private final WebServer server = WebServer.start();
    private final String url;
    private final Path settings;

    RepositoryCommandsTest(@TempDir Path home) {
        bench = new Workbench(home);
        settings = bench.path(".config/helm/repositories.yaml");
        Stream.of("1.0.0", "1.10.0", "1.9.0", "2.0.0-rc.1").forEach(version -> bench.archive("db", version, "site"));
        bench.archive("shop", "0.1.0", "site");
        url = bench.serve("site", server);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void eachUsesWhatTheOtherAdded() throws IOException {
        assertThat(bench.both("repo", "list", "-o", "json")).isEqualTo("[]\n");
        bench.terminal()
                .withInput("hunter2\r\n")
                .run("repo", "add", "ours", url, "--username", "me", "--password-stdin")
                .succeeded();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(settings)))
                .isEqualTo("rw-------");

        assertThat(bench.both("repo", "add", "ours", url, "--username", "me", "--password", "hunter2"))
                .contains("skipping");
        bench.helm("pull", "ours/db", "-d", bench.home()).succeeded();
        assertThat(server.authorizations()).last().isEqualTo(new Credentials("me", "hunter2").basic());
        bench.helm("repo", "add", "theirs", url).succeeded();
        Stream.of("table", "json", "yaml").forEach(format -> bench.both("repo", "list", "-o", format));

        assertThat(bench.berth("repo", "add", "ours", url).failed()).contains("--force-update");
        bench.berth("repo", "add", "ours", url, "--force-update").succeeded();
        assertThat(settings).content().doesNotContain("hunter2");
        bench.berth("repo", "rm", "theirs").succeeded();
        assertThat(bench.both("repo", "list", "--no-headers")).isEqualTo("ours\t" + url + "\n");
        assertThat(Workbench.names(bench.path(".cache/helm/repository")))
                .containsExactly("ours-charts.txt", "ours-index.yaml");
    }

    @Test
    void searchFindsWhatHelmDoesAsOfTheLastUpdate() {
        bench.berth("repo", "add", "ours", url).succeeded();
        for (String arguments : List.of(
                "",
                "SHOP",
                "data -l -o json",
                "db --devel -o yaml",
                "--version <1.10",
                "-r ^d --max-col-width 9",
                "absent")) {
            bench.both((Object[]) ("search repo " + arguments).strip().split(" "));
        }
        assertThat(bench.berth("search", "repo", "cache", "--fail-on-no-result").failed())
                .contains("no results");

        bench.archive("cache", "1.0.0", "site");
        bench.serve("site", server);
        bench.berth("repo", "update").succeeded();
        assertThat(bench.both("search", "repo", "cache")).contains("ours/cache");
    }

    @Test
    void badInputChangesNothing() throws IOException {
        bench.berth("repo", "add", "ours", url).succeeded();
        String before = Files.readString(settings);
        server.serve("/site/index.yaml", "<html>Log in</html>");

        assertThat(bench.berth("repo", "add", "new", url).failed()).contains("index.yaml");
        assertThat(bench.berth("repo", "add", "../new", url).failed()).contains("slash");
        assertThat(bench.berth("repo", "add", "new", "oci://example.org/charts").failed())
                .contains("name its charts in full");
        assertThat(bench.berth("repo", "remove", "ours", "absent").failed()).contains("\"absent\"");
        assertThat(bench.berth("repo", "update").failed())
                .contains("failed to update the following repositories: ours");
        assertThat(settings).hasContent(before);
        assertThat(bench.both("search", "repo", "db")).contains("1.10.0");

        Files.writeString(settings, "repositories:\n- name: a: b\n");
        assertThat(bench.berth("repo", "add", "new", url).failed()).contains(settings + ":2");
    }

    @Test
    void anIndexIsHelmsButForItsTimes() throws IOException {
        Path older = Files.move(bench.path("site/index.yaml"), bench.path("older.yaml"));
        bench.archive("db", "1.9.0", "new");
        bench.archive("db", "3.0.0+b7", "new/inner");
        Files.writeString(bench.path("new/broken.tgz"), "not an archive");
        Object[] index = {"repo", "index", bench.path("new"), "--url", "https://example.org/charts/", "--merge", older};

        bench.helm(index).succeeded();
        String helms = Files.readString(bench.path("new/index.yaml"));
        assertThat(bench.berth(index).err()).contains("broken.tgz is left out");

        String times = "(?m)(created|generated): .*";
        assertThat(Files.readString(bench.path("new/index.yaml")).replaceAll(times, ""))
                .isEqualTo(helms.replaceAll(times, ""));
    }

    @Test
    void envIsHelmsButForTheProgramsName() {
        String others = "HELM_BIN=.*";

        assertThat(bench.berth("env", "-n", "prod").succeeded().replaceFirst(others, ""))
                .isEqualTo(bench.helm("env", "-n", "prod").succeeded().replaceFirst(others, ""));
        assertThat(bench.both("env", "HELM_REPOSITORY_CONFIG")).isEqualTo(settings + "\n");
        assertThat(bench.terminal()
                        .withVariable("HELM_KUBETOKEN", "hunter2")
                        .run("env")
                        .succeeded())
                .doesNotContain("hunter2");
    }
}
