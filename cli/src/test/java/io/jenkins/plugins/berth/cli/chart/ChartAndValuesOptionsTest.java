package io.jenkins.plugins.berth.cli.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ChartAndValuesOptionsTest {
    @TempDir
    Path folder;

    @Test
    void valuesFlagsApplyInHelmsOrderAndOnlyFileNamesAreSplit() throws IOException {
        Path first = Files.writeString(folder.resolve("a,b.yaml"), "a: file\nb: file\nc: file");
        Path text = Files.writeString(folder.resolve("text"), "content");
        ValuesOptions options = CommandLine.populateCommand(
                new ValuesOptions(),
                "--set-literal",
                "d=x,y",
                "--set-string=e=1",
                "--set",
                "c=set,d=1,e=2,f={1,2}",
                "--set-json",
                "c=1,g=[1,2]",
                "--set-file",
                "h=" + text,
                "-f",
                "\"" + first + "\",-",
                "--values=");

        LoadedValues loaded = options.load(new ByteArrayInputStream("b: input".getBytes(UTF_8)), Map.of());

        assertThat(Json.write(loaded.values()))
                .isEqualTo("{'a':'file','b':'input','c':'set','d':'x,y','e':'1','f':[1,2],'g':[1,2],'h':'content'}"
                        .replace('\'', '"'));
    }

    @Test
    void chartFlagsReachTheRepository() {
        try (WebServer server = WebServer.start()) {
            server.serve("/index.yaml", "entries: {db: [{version: 2.0.0-rc.1, urls: [db.tgz]}]}")
                    .serve("/db.tgz", ChartFiles.named("db").packed());

            assertThatThrownBy(() -> load("--repo", server.url(""))).hasMessageContaining("no stable version");
            assertThat(load(
                                    "--repo",
                                    server.url(""),
                                    "--devel",
                                    "--username=me",
                                    "--password=pw",
                                    "--dependency-update",
                                    "--repository-cache=x")
                            .name())
                    .isEqualTo("db");
            assertThat(server.authorizations()).last().isEqualTo(new Credentials("me", "pw").basic());
        }
    }

    @Test
    void verifyNeedsAKeyring() {
        assertThatThrownBy(() -> load("--verify", "--keyring", "absent.gpg"))
                .hasMessage("there is no keyring at absent.gpg");
    }

    private static Chart load(String... arguments) {
        return CommandLine.populateCommand(new ChartOptions(), arguments).load("db", Map.of(), Events.NONE);
    }
}
