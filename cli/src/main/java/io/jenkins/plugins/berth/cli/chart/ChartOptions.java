package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Helm's flags for finding a chart, as a mixin. */
public final class ChartOptions {
    private static final String ANY_VERSION = ">0.0.0-0";

    @Option(names = "--repo", paramLabel = "URL", description = "The repository that holds the chart.")
    private String repository = "";

    @Option(
            names = "--version",
            paramLabel = "RANGE",
            description = "A chart version or range. Default: the newest stable one.")
    private String version = "";

    @Option(names = "--devel", description = "Without --version, consider pre-releases too.")
    private boolean devel;

    @Option(names = "--username", paramLabel = "NAME", description = "The user for the repository or registry.")
    private String username = "";

    @Option(names = "--password", paramLabel = "PASSWORD", description = "That user's password or token.")
    private String password = "";

    @Option(
            names = "--pass-credentials",
            description = "Also give them to hosts that the index or the dependencies name.")
    private boolean passCredentials;

    @Option(names = "--ca-file", paramLabel = "FILE", description = "PEM certificates to trust for chart downloads.")
    private String caFile = "";

    @Option(names = "--cert-file", paramLabel = "FILE", description = "A PEM client certificate for chart downloads.")
    private String certificateFile = "";

    @Option(names = "--key-file", paramLabel = "FILE", description = "The PEM key of that certificate.")
    private String keyFile = "";

    @Option(names = "--insecure-skip-tls-verify", description = "Accept any certificate for chart downloads.")
    private boolean insecure;

    @Option(names = "--plain-http", description = "Reach OCI registries without TLS.")
    private boolean plainHttp;

    @Option(
            names = "--repository-config",
            paramLabel = "FILE",
            description = "Helm's repositories.yaml. Also: HELM_REPOSITORY_CONFIG.")
    private String repositoryConfig = "";

    @Option(
            names = "--registry-config",
            paramLabel = "FILE",
            description = "Helm's registry logins. Also: HELM_REGISTRY_CONFIG.")
    private String registryConfig = "";

    @Option(names = "--verify", hidden = true)
    private boolean verify;

    /** Accepted for Helm's sake: missing dependencies are always fetched. */
    @Option(names = "--dependency-update", hidden = true)
    void ignoreSwitch(boolean ignored) {}

    /** Accepted for Helm's sake: Berth has a cache of its own, and checks no signatures. */
    @Option(
            names = {"--repository-cache", "--content-cache", "--keyring"},
            hidden = true)
    void ignorePaths(List<String> ignored) {}

    /** Loads the chart with its dependencies, relative to the working directory. */
    public Chart load(String reference, Map<String, String> environment, Events events) {
        if (verify) {
            throw new BerthException(
                    "--verify: Berth does not check provenance files; pin the chart with oci://...@sha256:DIGEST instead");
        }
        ChartRequest request = ChartRequest.builder(reference)
                .repository(repository)
                .version(devel && version.isEmpty() ? ANY_VERSION : version)
                .credentials(username, password)
                .passCredentials(passCredentials)
                .caFile(caFile)
                .clientCertificate(certificateFile, keyFile)
                .insecureSkipTlsVerify(insecure)
                .plainHttp(plainHttp)
                .repositoryConfig(repositoryConfig)
                .registryConfig(registryConfig)
                .build();
        return ChartSources.load(request, Path.of(""), environment, events);
    }
}
