package io.jenkins.plugins.berth.engine.cluster.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.UserCredentials;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Turns a profile's certificates into what TLS needs. */
public final class Tls {
    private Tls() {}

    /** Trusts the given authority alone, as kubectl does; fabric8 would add the JDK's public ones. */
    public static TrustManager[] trust(String authority, String serverName) {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(authority.isEmpty() ? null : storeOf(authority));
            TrustManager[] managers = factory.getTrustManagers();
            return serverName.isEmpty()
                    ? managers
                    : new TrustManager[] {new NamedServerTrust((X509TrustManager) managers[0], serverName)};
        } catch (GeneralSecurityException | IOException e) {
            throw new BerthException("the cluster's certificate authority is not a PEM certificate", e);
        }
    }

    public static KeyManager[] identity(UserCredentials.Issued credentials) {
        if (credentials.certificate().isEmpty() && credentials.key().isEmpty()) {
            return new KeyManager[0];
        }
        try {
            String algorithm = certificates(credentials.certificate())
                    .get(0)
                    .getPublicKey()
                    .getAlgorithm();
            // OpenSSL may put the curve's parameters before the key.
            String key = credentials.key().replaceFirst("(?s)-----BEGIN EC PARAMETERS.*END EC PARAMETERS-----", "");
            return SSLUtils.keyManagers(stream(credentials.certificate()), stream(key), algorithm, "berth", null, "");
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new BerthException("the client certificate is unusable: it needs a PEM certificate and its"
                    + " unencrypted RSA or EC key");
        }
    }

    private static KeyStore storeOf(String pem) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (Certificate certificate : certificates(pem)) {
            store.setCertificateEntry("authority " + store.size(), certificate);
        }
        return store;
    }

    private static List<Certificate> certificates(String pem) throws CertificateException {
        List<Certificate> found =
                List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(stream(pem)));
        if (found.isEmpty()) {
            throw new CertificateException("no certificate");
        }
        return found;
    }

    private static InputStream stream(String pem) {
        return new ByteArrayInputStream(pem.replace("\uFEFF", "").strip().getBytes(UTF_8));
    }
}
