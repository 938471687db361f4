package io.jenkins.plugins.berth.cli.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFile;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.RawChart;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.WebServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A home folder in which Berth and the real Helm share their settings. */
public record Workbench(Path home) {
    public Terminal terminal() {
        return new Terminal().withVariable("HOME", home);
    }

    public Outcome berth(Object... args) {
        return terminal().run(args);
    }

    public Outcome helm(Object... args) {
        ProcessBuilder helm = Program.HELM.command(args);
        helm.environment().keySet().removeIf(name -> name.startsWith("XDG_") || name.equals("DOCKER_CONFIG"));
        helm.environment().put("HOME", home.toString());
        return Outcome.of(helm);
    }

    /** Demands that both print the same, and returns it. */
    public String both(Object... args) {
        String printed = berth(args).succeeded();
        assertThat(printed)
                .as(Outcome.words(args).toString())
                .isEqualTo(helm(args).succeeded());
        return printed;
    }

    public Path path(String name) {
        return home.resolve(name);
    }

    /** Packages a chart of this name and version into a folder. */
    public Path archive(String name, String version, String folder) {
        Chart chart = ChartFiles.named(name)
                .metadata("description: The " + name
                        + " of a shop, with words enough to be cut short\nappVersion: '7'\nkeywords: [data]")
                .load();
        return ChartPackage.of(chart.withVersions(version, "")).writeIn(path(folder));
    }

    /** Indexes a folder of archives, serves it, and returns its URL. */
    public String serve(String folder, WebServer server) {
        berth("repo", "index", path(folder)).succeeded();
        WholeFiles.list(path(folder))
                .forEach(file -> server.serve("/" + folder + "/" + file.getFileName(), WholeFiles.read(file)));
        return server.url("/" + folder);
    }

    /** The names in a folder. */
    public static List<String> names(Path folder) {
        return WholeFiles.list(folder).stream()
                .map(file -> String.valueOf(file.getFileName()))
                .toList();
    }

    /** The text of each file in a chart's archive or folder. */
    public static Map<String, String> contents(Path chart) {
        return RawChart.read(chart).files().stream().collect(Collectors.toMap(ChartFile::name, ChartFile::text));
    }
}
