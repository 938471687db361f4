package io.jenkins.plugins.berth.engine.cluster.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ConnectionSettings;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.LocalFiles;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ResolvedContext;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.UserCredentials;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.internal.network.HttpClient;
import io.jenkins.plugins.berth.engine.internal.network.Pem;
import io.jenkins.plugins.berth.engine.internal.network.ProxyRules;
import io.jenkins.plugins.berth.engine.internal.network.ProxyServer;
import io.jenkins.plugins.berth.engine.internal.network.TlsSetup;
import io.jenkins.plugins.berth.engine.internal.network.Trust;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.X509TrustManager;

/** The HTTP client for a cluster. A connection is bound to its certificate, so a new certificate gets a new client. */
final class ClusterClients {
    private final ConnectionSettings connection;
    private final ResolvedContext context;
    private final Optional<ProxyServer> proxy;
    private final String authority;
    private UserCredentials.Issued identity;
    private HttpClient client;

    ClusterClients(ConnectionSettings connection, ResolvedContext context, UserCredentials.Issued identity) {
        this.connection = connection;
        this.context = context;
        this.identity = identity;
        String named = context.cluster().text("proxy-url");
        proxy = named.isEmpty()
                ? ProxyRules.of(context.server(), connection.environment())
                : Optional.of(ProxyServer.parse(named, "the kubeconfig's proxy-url"));
        authority = skipsVerification() || !context.server().getScheme().equalsIgnoreCase("https")
                ? ""
                : new LocalFiles(connection).pem(context.cluster(), "certificate-authority");
        client = ParkedClients.take(key()).orElseGet(() -> open(identity));
    }

    synchronized HttpClient showing(UserCredentials.Issued current) {
        if (!current.certificate().equals(identity.certificate())) {
            client.closeIdleConnections();
            client = open(current);
        }
        identity = current;
        return client;
    }

    /** Call it once, after the last request has begun. */
    synchronized void park() {
        ParkedClients.park(key(), client);
    }

    /** A digest of the way to the server, of whom that trusts, and of who calls. */
    private String key() {
        List<Object> parts = List.of(
                context.server().toString(),
                proxy.map(via -> via + " " + via.login()).orElse(""),
                context.cluster().text("tls-server-name"),
                skipsVerification(),
                authority,
                connection.restricted()
                        ? ""
                        : Trust.addedFiles(connection.environment(), connection.workingDirectory())
                                .toString(),
                identity.authorization(),
                identity.certificate(),
                identity.key(),
                Transport.impersonationOf(context.user().settings()));
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256")
                            .digest(Json.write(parts).getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    synchronized HttpClient latest() {
        return client;
    }

    private HttpClient open(UserCredentials.Issued identity) {
        return new HttpClient(context.server(), proxy, () -> tls(identity), this::systemTrust);
    }

    private TlsSetup tls(UserCredentials.Issued identity) {
        TlsSetup tls = TlsSetup.trusting(trust()).expecting(context.cluster().text("tls-server-name"));
        if (identity.certificate().isEmpty() && identity.key().isEmpty()) {
            return tls;
        }
        List<X509Certificate> chain = Pem.certificates(identity.certificate());
        Optional<PrivateKey> key = Pem.privateKey(identity.key());
        if (chain.isEmpty() || key.isEmpty()) {
            throw new BerthException(
                    "the client certificate is unusable: it needs a PEM certificate and its unencrypted RSA or EC key");
        }
        return tls.showing(chain, key.get());
    }

    /** A named authority is the only one, as with kubectl. */
    private X509TrustManager trust() {
        if (skipsVerification()) {
            return Trust.everyone();
        }
        if (authority.isEmpty()) {
            return systemTrust();
        }
        List<X509Certificate> authorities = Pem.certificates(authority);
        if (authorities.isEmpty()) {
            throw new BerthException("the cluster's certificate authority is not a PEM certificate");
        }
        return Trust.only(authorities);
    }

    private boolean skipsVerification() {
        return Tree.of(context.cluster().settings(), "insecure-skip-tls-verify").isTrue();
    }

    private X509TrustManager systemTrust() {
        return Trust.system(
                connection.restricted() ? Map.of() : connection.environment(), connection.workingDirectory());
    }
}
