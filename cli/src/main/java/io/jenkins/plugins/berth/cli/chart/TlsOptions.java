package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import picocli.CommandLine.Option;

/** Helm's flags for trusting a repository or registry, as a mixin. */
public final class TlsOptions {
    @Option(
            names = "--ca-file",
            paramLabel = "FILE",
            description = "PEM certificates to trust for repositories and registries.")
    private String caFile = "";

    @Option(names = "--cert-file", paramLabel = "FILE", description = "A PEM client certificate for them.")
    private String certificateFile = "";

    @Option(names = "--key-file", paramLabel = "FILE", description = "The PEM key of that certificate.")
    private String keyFile = "";

    @Option(names = "--insecure-skip-tls-verify", description = "Accept any certificate from them.")
    private boolean insecure;

    @Option(names = "--plain-http", description = "Reach OCI registries without TLS.")
    private boolean plainHttp;

    public ChartRequest.Builder request(String reference) {
        return ChartRequest.builder(reference)
                .caFile(caFile)
                .clientCertificate(certificateFile, keyFile)
                .insecureSkipTlsVerify(insecure)
                .plainHttp(plainHttp);
    }
}
