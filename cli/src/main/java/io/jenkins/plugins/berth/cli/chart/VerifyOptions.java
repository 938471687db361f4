package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.Signer;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import java.io.PrintWriter;
import picocli.CommandLine.Option;

/** Helm's flags for demanding a signature, as a mixin. */
final class VerifyOptions {
    @Option(names = "--verify", description = "Refuse a chart that no key of the keyring has signed.")
    private boolean verify;

    @Option(names = "--keyring", paramLabel = "FILE", description = "The public keys for --verify. Default: GnuPG's.")
    private String keyring = "";

    ChartRequest applyTo(ChartRequest.Builder request) {
        return (verify ? request.verify(keyring) : request).build();
    }

    static void print(Signer signer, ChartPackage archive, PrintWriter out) {
        signer.identities().forEach(identity -> out.println("Signed by: " + identity));
        out.println("Using Key With Fingerprint: " + signer.fingerprint());
        out.println("Chart Hash Verified: " + archive.digest());
    }
}
