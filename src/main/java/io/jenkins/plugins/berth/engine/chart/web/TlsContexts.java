package io.jenkins.plugins.berth.engine.chart.web;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.jspecify.annotations.Nullable;

/** Turns PEM files into an {@link SSLContext}. */
final class TlsContexts {
    private TlsContexts() {}

    static SSLContext of(Tls tls) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(identity(tls.certificate(), tls.key()), trust(tls), null);
            return context;
        } catch (NoSuchFileException e) {
            throw new BerthException(e.getFile() + ": no such file", e);
        } catch (GeneralSecurityException | IOException e) {
            throw new BerthException("cannot set up TLS: " + e.getMessage(), e);
        }
    }

    private static TrustManager[] trust(Tls tls) throws GeneralSecurityException, IOException {
        if (tls.skipsVerification()) {
            return new TrustManager[] {new TrustingEveryone()};
        }
        KeyStore authorities = null;
        if (tls.authority() != null) {
            authorities = emptyStore();
            for (Certificate certificate : certificates(tls.authority())) {
                authorities.setCertificateEntry("authority-" + authorities.size(), certificate);
            }
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(authorities);
        return factory.getTrustManagers();
    }

    private static KeyManager[] identity(@Nullable Path certificate, @Nullable Path key)
            throws GeneralSecurityException, IOException {
        if (certificate == null && key == null) {
            return new KeyManager[0];
        }
        if (certificate == null || key == null) {
            throw new BerthException("a client certificate needs both a certificate file and a key file");
        }
        KeyStore store = emptyStore();
        store.setKeyEntry("client", privateKey(key), new char[0], certificates(certificate));
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, new char[0]);
        return factory.getKeyManagers();
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        return store;
    }

    private static Certificate[] certificates(Path file) throws IOException {
        String problem = file + ": holds no PEM certificate";
        try (InputStream pem = Files.newInputStream(file)) {
            Certificate[] found = CertificateFactory.getInstance("X.509")
                    .generateCertificates(pem)
                    .toArray(new Certificate[0]);
            if (found.length == 0) {
                throw new BerthException(problem);
            }
            return found;
        } catch (GeneralSecurityException e) {
            throw new BerthException(problem, e);
        }
    }

    private static PrivateKey privateKey(Path file) throws IOException {
        try (PEMParser parser = new PEMParser(Files.newBufferedReader(file))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                Object key = block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block;
                if (key instanceof PrivateKeyInfo info) {
                    return new JcaPEMKeyConverter().getPrivateKey(info);
                }
            }
        }
        throw new BerthException(file + ": holds no unencrypted PEM private key");
    }

    /** For {@code --insecure-skip-tls-verify}. Being "extended", it also takes over the check of the host name. */
    private static final class TrustingEveryone extends X509ExtendedTrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
