package io.jenkins.plugins.berth.engine.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.internal.network.Pem;
import io.jenkins.plugins.berth.engine.internal.network.TlsSetup;
import io.jenkins.plugins.berth.engine.internal.network.Trust;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sandbox knows only tokens, so a small server that demands a certificate stands in for it. */
class ClientCertificateTest {
    @ParameterizedTest
    @CsvSource({
        "RSA, 1024, RSA PRIVATE KEY",
        "RSA, 1024, PRIVATE KEY",
        "EC, 256, EC PRIVATE KEY",
        "EC, 256, PRIVATE KEY"
    })
    void aKeyInAnyCommonFormIdentifiesTheClient(String algorithm, int bits, String form, @TempDir Path folder)
            throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm, new BouncyCastleProvider());
        generator.initialize(bits);
        KeyPair keys = generator.generateKeyPair();
        String key = pem(
                form.equals("PRIVATE KEY")
                        ? new JcaPKCS8Generator(keys.getPrivate(), null).generate()
                        : keys.getPrivate());
        assertThat(key).startsWith("-----BEGIN " + form);
        String certificate = selfSigned(keys, algorithm, "CN=ann");
        Files.writeString(folder.resolve("key.pem"), "\uFEFF" + key.replace("\n", "\r\n"));
        Files.writeString(folder.resolve("certificate.pem"), "subject=ann\n" + certificate + "\n# the end\n");
        HttpsServer server = serverThatNamesItsClient(certificate, key, certificate);
        Path kubeconfig = Files.writeString(
                folder.resolve("config"),
                """
                current-context: x
                contexts: [{name: x, context: {cluster: c, user: u}}]
                clusters: [{name: c, cluster: {server: '127.0.0.1:PORT', certificate-authority: certificate.pem}}]
                users: [{name: u, user: {client-certificate: certificate.pem, client-key: key.pem}}]
                """
                        .replace("PORT", String.valueOf(server.getAddress().getPort())));

        try (Cluster cluster =
                Cluster.connect(Connection.kubeconfigFile(kubeconfig).build())) {
            assertThat(cluster.discovery().serverVersion()).isEqualTo("CN=ann");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aLoginProgramsCertificateIsRenewedAndTheServerNameIsSent(@TempDir Path folder) throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
        String key = pem(new JcaPKCS8Generator(keys.getPrivate(), null).generate());
        String first = selfSigned(keys, "EC", "CN=first");
        String second = selfSigned(keys, "EC", "CN=second");
        HttpsServer server = serverThatNamesItsClient(first, key, first + second);
        Path issued = folder.resolve("issued.json");
        String kubeconfig = "current-context: x\ncontexts: [{name: x, context: {cluster: c, user: u}}]\n"
                + "clusters: [{name: c, cluster: {server: '127.0.0.1:"
                + server.getAddress().getPort() + "', tls-server-name: teleport}}]\n"
                + "users: [{name: u, user: {exec: {command: cat, args: [" + issued + "]}}}]\n";
        ObjectRef any = new ObjectRef("v1", "Namespace", "", "any");

        Files.writeString(issued, expiredCredential(first, key));
        try (Cluster cluster = Cluster.connect(Connection.kubeconfigText(kubeconfig)
                .certificateAuthority(first)
                .build())) {
            assertThat(cluster.get(any).orElseThrow())
                    .containsEntry("gitVersion", "CN=first")
                    .containsEntry("sni", List.of("teleport"));
            Files.writeString(issued, expiredCredential(second, key));
            assertThat(cluster.get(any).orElseThrow()).containsEntry("gitVersion", "CN=second");
        } finally {
            server.stop(0);
        }
    }

    private static String expiredCredential(String certificate, String key) {
        return Json.write(Map.of(
                "status",
                Map.of(
                        "clientCertificateData",
                        certificate,
                        "clientKeyData",
                        key,
                        "expirationTimestamp",
                        Instant.EPOCH.toString())));
    }

    private static HttpsServer serverThatNamesItsClient(String certificate, String key, String clients)
            throws IOException {
        List<X509Certificate> chain = Pem.certificates(certificate);
        SSLContext tls = TlsSetup.trusting(Trust.only(Pem.certificates(clients)))
                .showing(chain, Pem.privateKey(key).orElseThrow())
                .context();
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters demanding = getSSLContext().getDefaultSSLParameters();
                demanding.setNeedClientAuth(true);
                parameters.setSSLParameters(demanding);
            }
        });
        server.createContext("/", exchange -> {
            try (exchange) {
                ExtendedSSLSession session = (ExtendedSSLSession) ((HttpsExchange) exchange).getSSLSession();
                String client = session.getPeerPrincipal().getName();
                List<String> names = session.getRequestedServerNames().stream()
                        .map(name -> new String(name.getEncoded(), UTF_8))
                        .toList();
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(Json.write(Map.of("gitVersion", client, "sni", names))
                                .getBytes(UTF_8));
            }
        });
        server.start();
        return server;
    }

    private static String selfSigned(KeyPair keys, String algorithm, String subject) throws Exception {
        X500Name name = new X500Name(subject);
        Date until = Date.from(Instant.now().plus(Duration.ofDays(1)));
        return pem(new JcaX509v3CertificateBuilder(
                        name, BigInteger.ONE, Date.from(Instant.EPOCH), until, name, keys.getPublic())
                .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(new GeneralName[] {
                    new GeneralName(GeneralName.iPAddress, "127.0.0.1"),
                    new GeneralName(GeneralName.dNSName, "teleport")
                }))
                .build(new JcaContentSignerBuilder(algorithm.equals("EC") ? "SHA256withECDSA" : "SHA256withRSA")
                        .build(keys.getPrivate())));
    }

    private static String pem(Object content) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(content);
        }
        return text.toString();
    }
}
