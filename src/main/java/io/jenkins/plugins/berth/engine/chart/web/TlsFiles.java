package io.jenkins.plugins.berth.engine.chart.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.internal.network.Pem;
import io.jenkins.plugins.berth.engine.internal.network.TlsSetup;
import io.jenkins.plugins.berth.engine.internal.network.Trust;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.X509TrustManager;

/** Reads the PEM files that a {@link Tls} names. */
final class TlsFiles {
    private TlsFiles() {}

    static TlsSetup read(Tls tls, Supplier<X509TrustManager> systemTrust) {
        Path authority = tls.authority();
        TlsSetup setup = TlsSetup.trusting(
                tls.skipsVerification()
                        ? Trust.everyone()
                        : authority == null ? systemTrust.get() : Trust.only(certificates(authority)));
        Path certificate = tls.certificate();
        Path key = tls.key();
        if (certificate == null && key == null) {
            return setup;
        }
        if (certificate == null || key == null) {
            throw new BerthException("a client certificate needs both a certificate file and a key file");
        }
        return setup.showing(
                certificates(certificate),
                Pem.privateKey(text(key))
                        .orElseThrow(() -> new BerthException(key + ": holds no unencrypted PEM private key")));
    }

    private static List<X509Certificate> certificates(Path file) {
        List<X509Certificate> found = Pem.certificates(text(file));
        if (found.isEmpty()) {
            throw new BerthException(file + ": holds no PEM certificate");
        }
        return found;
    }

    private static String text(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (NoSuchFileException e) {
            throw new BerthException(file + ": no such file", e);
        } catch (IOException e) {
            throw new BerthException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }
}
