package io.jenkins.plugins.berth.cli.sandbox;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.jenkins.plugins.berth.cli.LoopbackCertificates;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import javax.net.ssl.SSLContext;

/** The keys and the administrator's token of one cluster, written where its programs read them. */
final class Credentials {
    private final SandboxFiles files;
    private final SSLContext tls;
    private final String authorityPem;
    private final String token;

    private Credentials(SandboxFiles files, SSLContext tls, String authorityPem, String token) {
        this.files = files;
        this.tls = tls;
        this.authorityPem = authorityPem;
        this.token = token;
    }

    static Credentials create(SandboxFiles files, Instant now, SecureRandom random)
            throws IOException, GeneralSecurityException {
        LoopbackCertificates certificates = LoopbackCertificates.issue(now);
        LoopbackCertificates tokenSigner = LoopbackCertificates.issue(now);
        byte[] secret = new byte[24];
        random.nextBytes(secret);
        Credentials created = new Credentials(
                files,
                certificates.tls(),
                certificates.authorityPem(),
                HexFormat.of().formatHex(secret));
        files.write(created.authority(), created.authorityPem);
        files.write(created.tokens(), created.token + ",admin,admin,system:masters\n");
        files.write(created.certificate(), certificates.certificatePem());
        files.write(created.key(), certificates.keyPem());
        files.write(created.tokenSigningKey(), tokenSigner.keyPem());
        files.write(created.tokenVerifyingKey(), tokenSigner.certificatePem());
        return created;
    }

    SSLContext tls() {
        return tls;
    }

    String token() {
        return token;
    }

    Path authority() {
        return files.cluster().resolve("ca.crt");
    }

    Path certificate() {
        return files.cluster().resolve("tls.crt");
    }

    Path key() {
        return files.cluster().resolve("tls.key");
    }

    Path tokenSigningKey() {
        return files.cluster().resolve("service-accounts.key");
    }

    Path tokenVerifyingKey() {
        return files.cluster().resolve("service-accounts.crt");
    }

    Path tokens() {
        return files.cluster().resolve("tokens.csv");
    }

    /** Names no file, so it also works when copied into a Jenkins credential. */
    String kubeconfig(String server) {
        return """
                apiVersion: v1
                kind: Config
                current-context: berth-sandbox
                clusters:
                - name: berth-sandbox
                  cluster:
                    server: SERVER
                    certificate-authority-data: AUTHORITY
                users:
                - name: berth-sandbox
                  user:
                    token: "TOKEN"
                contexts:
                - name: berth-sandbox
                  context:
                    cluster: berth-sandbox
                    user: berth-sandbox
                    namespace: default
                """
                .replace("SERVER", server)
                .replace("TOKEN", token)
                .replace("AUTHORITY", Base64.getEncoder().encodeToString(authorityPem.getBytes(US_ASCII)));
    }
}
