package io.jenkins.plugins.berth.engine.internal.network;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/**
 * The client's side of TLS.
 *
 * @param certificates the client's own and those that issued it; empty, like the key, for a client that shows none
 * @param serverName what to ask for by SNI and expect in the certificate; empty for the URL's host
 */
public record TlsSetup(
        X509TrustManager trust, List<X509Certificate> certificates, Optional<PrivateKey> key, String serverName) {
    public static TlsSetup trusting(X509TrustManager trust) {
        return new TlsSetup(trust, List.of(), Optional.empty(), "");
    }

    public TlsSetup showing(List<X509Certificate> chain, PrivateKey itsKey) {
        return new TlsSetup(trust, chain, Optional.of(itsKey), serverName);
    }

    public TlsSetup expecting(String name) {
        return new TlsSetup(trust, certificates, key, name);
    }

    public SSLContext context() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(key.isEmpty() ? new KeyManager[0] : identity(key.get()), new TrustManager[] {trust}, null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new BerthException("cannot set up TLS: " + e.getMessage(), e);
        }
    }

    private KeyManager[] identity(PrivateKey privateKey) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("client", privateKey, new char[0], certificates.toArray(new X509Certificate[0]));
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, new char[0]);
        return factory.getKeyManagers();
    }

    @Override
    public String toString() {
        return "TLS setup";
    }
}
