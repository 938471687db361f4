package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ConnectionSettings;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.LocalFiles;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ResolvedContext;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.UserCredentials;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.internal.network.HttpClient;
import io.jenkins.plugins.berth.engine.internal.network.Pem;
import io.jenkins.plugins.berth.engine.internal.network.ProxyRules;
import io.jenkins.plugins.berth.engine.internal.network.ProxyServer;
import io.jenkins.plugins.berth.engine.internal.network.TlsSetup;
import io.jenkins.plugins.berth.engine.internal.network.Trust;
import java.net.URI;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.X509TrustManager;

/** The HTTP client for a cluster. A connection is bound to its certificate, so a new certificate gets a new client. */
final class ClusterClients {
    private final ConnectionSettings connection;
    private final ResolvedContext context;
    private String certificate;
    private HttpClient client;

    ClusterClients(ConnectionSettings connection, ResolvedContext context, UserCredentials.Issued identity) {
        this.connection = connection;
        this.context = context;
        certificate = identity.certificate();
        client = open(identity);
    }

    synchronized HttpClient showing(UserCredentials.Issued identity) {
        if (!identity.certificate().equals(certificate)) {
            client.closeIdleConnections();
            client = open(identity);
            certificate = identity.certificate();
        }
        return client;
    }

    synchronized HttpClient latest() {
        return client;
    }

    private HttpClient open(UserCredentials.Issued identity) {
        URI server = context.server();
        String named = context.cluster().text("proxy-url");
        Optional<ProxyServer> proxy = named.isEmpty()
                ? ProxyRules.of(server, connection.environment())
                : Optional.of(ProxyServer.parse(named, "the kubeconfig's proxy-url"));
        return new HttpClient(server, proxy, () -> tls(identity), this::systemTrust);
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
        if (Tree.of(context.cluster().settings(), "insecure-skip-tls-verify").isTrue()) {
            return Trust.everyone();
        }
        String named = new LocalFiles(connection).pem(context.cluster(), "certificate-authority");
        if (named.isEmpty()) {
            return systemTrust();
        }
        List<X509Certificate> authorities = Pem.certificates(named);
        if (authorities.isEmpty()) {
            throw new BerthException("the cluster's certificate authority is not a PEM certificate");
        }
        return Trust.only(authorities);
    }

    private X509TrustManager systemTrust() {
        return Trust.system(
                connection.restricted() ? Map.of() : connection.environment(), connection.workingDirectory());
    }
}
