package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.WebServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Charts as a repository holds them. */
final class Published {
    private Published() {}

    static byte[] archive(String name, String version) {
        return ChartFiles.named(name)
                .file("Chart.yaml", "apiVersion: v2\nname: " + name + "\nversion: " + version)
                .packed();
    }

    /** Serves archives and their index under /charts, and returns that URL. */
    static String repository(WebServer server, String name, String... versions) {
        List<Object> entries = new ArrayList<>();
        for (String version : versions) {
            byte[] archive = archive(name, version);
            String file = name + "-" + version + ".tgz";
            server.serve("/charts/" + file, archive);
            entries.add(Map.of("version", version, "urls", List.of(file), "digest", Sha256.hex(Sha256.of(archive))));
        }
        server.serve("/charts/index.yaml", Yaml.write(Map.of("entries", Map.of(name, entries))));
        return server.url("/charts");
    }

    static Chart load(ChartRequest.Builder request, Path home) {
        return ChartSources.load(
                request.build(),
                home,
                Map.of("HOME", home.toString(), "HELM_CONFIG_HOME", home.toString(), "PATH", home.toString()),
                Events.NONE);
    }
}
