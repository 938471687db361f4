package io.jenkins.plugins.berth.engine.cluster;

import static io.jenkins.plugins.berth.engine.cluster.Samples.SANDBOX;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ResolvedContext;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.UserCredentials;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.Tinyproxy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class ConnectionTest {
    private static final String TOKEN = "token: " + SANDBOX.token();
    private static final String ADMINISTRATOR = userOf(Connection.kubeconfigText(kubeconfig(TOKEN)));

    @TempDir
    Path folder;

    @Test
    void aConnectionTravelsAndDoesNotShowItsSecrets() throws Exception {
        Connection connection = direct().token(SANDBOX.token()).build();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(connection);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
                Cluster cluster = Cluster.connect((Connection) in.readObject())) {
            assertThat(cluster.discovery().serverVersion()).startsWith("v1.");
        }
        assertThat(connection + " "
                        + Connection.kubeconfigText(kubeconfig(TOKEN)).build())
                .doesNotContain(SANDBOX.token());
    }

    @Test
    void filesAreMergedAndTheFirstToNameSomethingWins() throws IOException {
        Files.writeString(folder.resolve("token"), SANDBOX.token() + "\r\n");
        Path first = Files.writeString(
                folder.resolve("first"),
                """
                \uFEFF# Saved on Windows

                current-context: mine
                contexts: [{name: mine, context: {cluster: c, user: u, namespace: shop}}]
                users: [{name: u, user: {tokenFile: token}}]
                """
                        .replace("\n", "\r\n"));
        Path second = Files.writeString(folder.resolve("second"), kubeconfig("token: wrong"));
        String path = String.join(
                File.pathSeparator, folder.resolve("absent").toString(), first.toString(), second.toString());
        Connection.Builder connection = Connection.ambient(Map.of("KUBECONFIG", path));

        assertThat(userOf(connection)).isEqualTo(ADMINISTRATOR);
        assertThat(connection.build().defaultNamespace()).isEqualTo("shop");
        assertThat(connection.context("x").build().defaultNamespace()).isEqualTo("default");
    }

    @Test
    void anUnusableCredentialNeverFallsBackToAnotherIdentity() throws IOException {
        Map<String, String> working = Map.of("KUBECONFIG", SANDBOX.kubeconfig().toString());

        refused(Connection.ambient(working).context("typo"), "context \"typo\" does not exist");
        refused(Connection.ambient(working).token("wrong"), "rejected the credentials");
        refused(Connection.ambient(working).token(" "), "the token for the cluster is unusable");
        refused(Connection.kubeconfigText("").environment(working), "no cluster is configured");
        refused(Connection.kubeconfigFile(folder.resolve("absent")).environment(working), "does not exist");
        refused(
                Connection.kubeconfigText(kubeconfig(TOKEN).replace("user: u", "user: v")),
                "user \"v\" does not exist");
        refused(
                Connection.kubeconfigText(kubeconfig("client-certificate-data: eA==")),
                "client certificate is unusable");
        refused(withProgram("echo log in first >&2; exit 3"), "ended with status 3: log in first");
        refused(withProgram("echo '{}'"), "printed neither a token nor a certificate");
    }

    @Test
    void errorsDoNotQuoteCredentials() throws IOException {
        List<Connection.Builder> broken = List.of(
                Connection.kubeconfigText("users:\n- user: {token: *hunter2}"),
                Connection.kubeconfigText("hunter2"),
                direct().token("hunter2\nhunter2"),
                Connection.server("https://me:hunter2@127.0.0.1"),
                withProgram("echo hunter2"));

        for (Connection.Builder connection : broken) {
            assertThatThrownBy(() -> userOf(connection))
                    .isInstanceOf(BerthException.class)
                    .hasNoCause()
                    .hasMessageNotContaining("hunter2");
        }
        refused(broken.get(0), "kubeconfig:2: not a kubeconfig");
    }

    @Test
    void aCredentialProgramIsRunAgainWhenItsTokenIsRejected() throws IOException {
        String script = "if [ -e \"$0.ran\" ]; then T=$GOOD; else T=expired; fi; : > \"$0.ran\"\n"
                + "echo \"{\\\"status\\\": {\\\"token\\\": \\\"$T\\\"}}\"";

        assertThat(userOf(withProgram(script).environment(Map.of("GOOD", SANDBOX.token()))))
                .isEqualTo(ADMINISTRATOR);
    }

    @Test
    void aRestrictedConnectionReadsNoFileAndRunsNoProgram() throws IOException {
        Path file = Files.writeString(folder.resolve("token"), SANDBOX.token());
        List<Connection.Builder> reaching = List.of(
                withProgram(": > \"$0.ran\""),
                Connection.kubeconfigText(kubeconfig("tokenFile: " + file)),
                Connection.kubeconfigText(kubeconfig("client-certificate: " + file)),
                Connection.kubeconfigText(kubeconfig("client-key: " + file)),
                Connection.kubeconfigText(kubeconfig("auth-provider: {name: oidc, config: {id-token: x}}")),
                Connection.server(SANDBOX.server()).certificateAuthorityFile(file.toString()),
                Connection.kubeconfigFile(SANDBOX.kubeconfig()),
                Connection.ambient(Map.of("KUBECONFIG", SANDBOX.kubeconfig().toString())),
                Connection.ambient(Map.of("KUBERNETES_SERVICE_HOST", "127.0.0.1")));

        reaching.forEach(connection -> refused(connection.restricted(), "may not read files or run programs"));

        assertThat(folder.resolve("program.ran")).doesNotExist();
        assertThat(userOf(Connection.kubeconfigText(kubeconfig(TOKEN)).restricted()))
                .isEqualTo(ADMINISTRATOR);
    }

    @Test
    void inAPodTheServiceAccountIsUsedUnlessAKubeconfigIsNamed() throws IOException {
        Files.writeString(folder.resolve("token"), "abc");
        Files.writeString(folder.resolve("namespace"), "shop");
        Map<String, String> pod =
                new HashMap<>(Map.of("KUBERNETES_SERVICE_HOST", "::1", "KUBERNETES_SERVICE_PORT", "6443"));
        Connection connection = Connection.ambient(pod).build();

        ResolvedContext profile = ResolvedContext.of(connection.settings(), folder);

        assertThat(profile.server()).hasToString("https://[::1]:6443");
        assertThat(profile.namespace()).isEqualTo("shop");
        assertThat(new UserCredentials(connection.settings(), profile, connection.programs())
                        .current()
                        .authorization())
                .isEqualTo("Bearer abc");
        pod.put("KUBECONFIG", folder.resolve("absent").toString());
        assertThatThrownBy(
                        () -> ResolvedContext.of(Connection.ambient(pod).build().settings(), folder))
                .hasMessageStartingWith("no cluster is configured");
    }

    @Test
    void theServersCertificateIsChecked() {
        refused(Connection.server(SANDBOX.server()).token(SANDBOX.token()), "its certificate is not trusted");
        refused(direct().token(SANDBOX.token()).tlsServerName("other.example"), "matching other.example");
        assertThat(userOf(direct().token(SANDBOX.token()).tlsServerName("localhost")))
                .isEqualTo(ADMINISTRATOR);
        assertThat(userOf(Connection.server(SANDBOX.server())
                        .token(SANDBOX.token())
                        .skipTlsVerification()))
                .isEqualTo(ADMINISTRATOR);
    }

    @Test
    void aKubeconfigsProxyIsUsed() {
        String server = SANDBOX.server().replace("https:", "http:");
        try (FaultyProxy proxy = FaultyProxy.to(SANDBOX)) {
            String text = kubeconfig(TOKEN).replace("server:", "proxy-url: '" + proxy.server() + "', server:");

            assertThat(userOf(Connection.kubeconfigText(text).server(server))).isEqualTo(ADMINISTRATOR);
            assertThat(proxy.calls()).isNotEmpty().allMatch(call -> call.target()
                    .startsWith(server));
        }
    }

    @Test
    void aRealProxyIsGivenItsLoginUnlessTheServerIsExempt() throws IOException {
        String address = SANDBOX.server().replace("https://127.0.0.1", Tinyproxy.PROXIED_HOST);
        Connection.Builder connection =
                direct().server(address).tlsServerName("localhost").token(SANDBOX.token());
        try (Tinyproxy proxy = new Tinyproxy(folder)) {
            for (String exempt : List.of(address, "other, 0.0.0.0/8")) {
                assertThat(userOf(connection.environment(Map.of("HTTPS_PROXY", proxy.url(), "no_proxy", exempt))))
                        .isEqualTo(ADMINISTRATOR);
            }
            assertThat(proxy.log()).doesNotContain("CONNECT " + address);

            assertThat(userOf(connection.environment(Map.of("https_proxy", proxy.url(), "NO_PROXY", "0.0.0.0:1"))))
                    .isEqualTo(ADMINISTRATOR);
            assertThat(proxy.log()).contains("CONNECT " + address);

            connection.environment(Map.of("HTTPS_PROXY", proxy.url().replace(Tinyproxy.PASSWORD, "hunter2")));
            assertThatThrownBy(() -> userOf(connection))
                    .hasMessageContaining("(through the proxy http://127.0.0.1:" + proxy.port() + ")")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void sslCertFileAndTheKubeconfigAreFoundFromTheWorkingDirectory() throws IOException {
        Files.writeString(
                folder.resolve("ca.pem"),
                "\uFEFF# Ours\r\n" + SANDBOX.certificateAuthority().replace("\n", "\r\n"));
        Files.writeString(folder.resolve("config"), kubeconfig(TOKEN).replace("certificate-authority-data", "unused"));
        Connection.Builder connection =
                Connection.ambient(Map.of("KUBECONFIG", "config")).workingDirectory(folder.toString());

        refused(connection, "its certificate is not trusted");
        assertThat(userOf(connection.environment(Map.of("KUBECONFIG", "config", "SSL_CERT_FILE", "ca.pem"))))
                .isEqualTo(ADMINISTRATOR);
    }

    @Test
    void aPortOutOfRangeIsNamed() {
        refused(
                Connection.server("https://127.0.0.1:99999").token("x"),
                "the port of https://127.0.0.1:99999 is out of range");
    }

    @Test
    void aLoginProgramThatIsMissingGivesItsInstallHint() {
        refused(
                Connection.kubeconfigText(kubeconfig("exec: {command: absent-login, installHint: See the wiki}")),
                "\"absent-login\" cannot be found. See the wiki");
    }

    @Test
    void aUserCanBeImpersonated() {
        assertThat(userOf(direct().token(SANDBOX.token()).impersonate("ann", List.of("ops"))))
                .isEqualTo("ann");
    }

    @Test
    void aServerThatWasNeverReachedIsNotRetried() {
        FaultyProxy gone = FaultyProxy.to(SANDBOX);
        gone.close();

        refused(gone.connection().retryFor(Duration.ofDays(1)), "cannot reach the cluster at " + gone.server());
    }

    private Connection.Builder withProgram(String script) throws IOException {
        Path program = Files.writeString(folder.resolve("program"), script);
        return Connection.kubeconfigText(kubeconfig("exec: {command: sh, args: [" + program + "]}"));
    }

    private static Connection.Builder direct() {
        return Connection.server(SANDBOX.server()).certificateAuthority(SANDBOX.certificateAuthority());
    }

    private static void refused(Connection.Builder connection, String why) {
        assertThatThrownBy(() -> userOf(connection))
                .isInstanceOf(BerthException.class)
                .hasMessageContaining(why);
    }

    private static String userOf(Connection.Builder connection) {
        try (Cluster cluster = Cluster.connect(connection.build())) {
            Map<String, Object> review = Map.of("apiVersion", "authentication.k8s.io/v1", "kind", "SelfSubjectReview");
            return Tree.of(cluster.create(review), "status", "userInfo", "username")
                    .string();
        }
    }

    private static String kubeconfig(String user) {
        String authority = Base64.getEncoder()
                .encodeToString(SANDBOX.certificateAuthority().getBytes(UTF_8));
        return "current-context: x\ncontexts: [{name: x, context: {cluster: c, user: u}}]\n"
                + "clusters: [{name: c, cluster: {server: '" + SANDBOX.server() + "', certificate-authority-data: "
                + authority + "}}]\n"
                + "users: [{name: u, user: {" + user + "}}]\n";
    }
}
