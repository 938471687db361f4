package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Helm's flags for reaching a repository or registry, as a mixin. */
final class ServerOptions {
    @Option(names = "--username", paramLabel = "NAME", description = "The user for the repository or registry.")
    private String username = "";

    @Option(names = "--password", paramLabel = "PASSWORD", description = "That user's password or token.")
    private String password = "";

    @Option(
            names = "--pass-credentials",
            description = "Also give them to hosts that the index or the dependencies name.")
    private boolean passCredentials;

    @Mixin
    private TlsOptions tls;

    @Mixin
    private HelmFileOptions files;

    ChartRequest.Builder request(String reference) {
        return tls.request(reference).credentials(username, password).passCredentials(passCredentials);
    }

    Map<String, String> over(Map<String, String> environment) {
        return files.over(environment);
    }
}
