package io.jenkins.plugins.berth.engine.cluster.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.Kubeconfig.Entry;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The cluster, user and namespace that a connection comes to, in a kubeconfig's terms, with overrides applied. */
public record ResolvedContext(Entry cluster, Entry user, String namespace) {
    private static final int LARGEST_PORT = 65535;
    private static final Path SERVICE_ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

    public static ResolvedContext of(ConnectionSettings connection) {
        return of(connection, SERVICE_ACCOUNT);
    }

    public static ResolvedContext of(ConnectionSettings connection, Path serviceAccount) {
        Kubeconfig kubeconfig = Kubeconfig.of(connection);
        if (usesServiceAccount(connection, kubeconfig)) {
            return inCluster(connection, serviceAccount).overriddenBy(connection);
        }
        Entry context = kubeconfig.context(connection.context());
        Entry user = connection.token() == null ? kubeconfig.referredToBy(context, "user") : Entry.EMPTY;
        return new ResolvedContext(kubeconfig.referredToBy(context, "cluster"), user, context.text("namespace"))
                .overriddenBy(connection);
    }

    public static String namespaceOf(ConnectionSettings connection) {
        Kubeconfig kubeconfig = Kubeconfig.of(connection);
        return orDefault(
                usesServiceAccount(connection, kubeconfig)
                        ? podNamespace(connection, SERVICE_ACCOUNT)
                        : kubeconfig.context(connection.context()).text("namespace"));
    }

    /** Empty if no kubeconfig has a part in the connection. */
    public static String nameOf(ConnectionSettings connection) {
        return connection.context().isEmpty() ? Kubeconfig.of(connection).currentContext() : connection.context();
    }

    /** The API server's address, without a final slash. */
    public URI server() {
        String server = cluster.text("server").strip().replaceFirst("/+$", "");
        try {
            URI address = new URI(server.contains("://") ? server : "https://" + server);
            if (address.getUserInfo() == null && (address.getPort() == 0 || address.getPort() > LARGEST_PORT)) {
                throw new BerthException(
                        "the port of " + server + " is out of range: it must be from 1 to " + LARGEST_PORT);
            }
            if (address.getHost() != null
                    && address.getUserInfo() == null
                    && List.of("http", "https").contains(address.getScheme())) {
                return address;
            }
        } catch (URISyntaxException e) {
            // Reported below, without a password that the text may hold.
        }
        throw new BerthException("the cluster's address must look like https://host:port, not \""
                + server.replaceFirst("//.*@", "//...@") + "\"");
    }

    private static boolean usesServiceAccount(ConnectionSettings connection, Kubeconfig kubeconfig) {
        // Whoever names a kubeconfig, a context or a server does not mean the pod's identity.
        return connection.source() == ConnectionSettings.Source.AMBIENT
                && kubeconfig.isEmpty()
                && connection.context().isEmpty()
                && connection.server().isEmpty()
                && connection.environment().getOrDefault("KUBECONFIG", "").isEmpty()
                && connection.environment().containsKey("KUBERNETES_SERVICE_HOST");
    }

    private static ResolvedContext inCluster(ConnectionSettings connection, Path folder) {
        String host = connection.environment().getOrDefault("KUBERNETES_SERVICE_HOST", "");
        if (host.isEmpty()) {
            throw new BerthException("there is no service account to use: KUBERNETES_SERVICE_HOST is not set");
        }
        String server = "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + connection.environment().getOrDefault("KUBERNETES_SERVICE_PORT", "443");
        return new ResolvedContext(
                new Entry(Map.of("server", server, "certificate-authority", "ca.crt"), folder),
                new Entry(Map.of("tokenFile", "token"), folder),
                podNamespace(connection, folder));
    }

    private static String podNamespace(ConnectionSettings connection, Path folder) {
        LocalFiles files = new LocalFiles(connection);
        files.requireAllowed("the pod's service account");
        Path file = folder.resolve("namespace");
        return Files.exists(file) ? new String(files.read(file, "namespace"), UTF_8).strip() : "";
    }

    private ResolvedContext overriddenBy(ConnectionSettings connection) {
        Map<String, Object> server = new HashMap<>(cluster.settings());
        putIfGiven(server, "server", connection.server());
        putIfGiven(server, "tls-server-name", connection.tlsServerName());
        if (!connection.certificateAuthority().isEmpty()
                || !connection.certificateAuthorityFile().isEmpty()) {
            server.remove("insecure-skip-tls-verify");
            server.put(
                    "certificate-authority-data",
                    Base64.getEncoder()
                            .encodeToString(connection.certificateAuthority().getBytes(UTF_8)));
            server.put(
                    "certificate-authority",
                    connection
                            .workingDirectory()
                            .resolve(connection.certificateAuthorityFile())
                            .toAbsolutePath()
                            .toString());
        }
        if (connection.insecure()) {
            server.put("insecure-skip-tls-verify", true);
        }
        if (Tree.of(server, "server").string().isEmpty()) {
            throw new BerthException("no cluster is configured: " + connection
                    + " has no current context with a server; name a kubeconfig or a context");
        }
        Map<String, Object> identity = new HashMap<>(user.settings());
        String token = connection.token();
        if (token != null) {
            identity = new HashMap<>(Map.of("token", UserCredentials.checked(token)));
        }
        putIfGiven(identity, "as", connection.impersonatedUser());
        if (!connection.impersonatedGroups().isEmpty()) {
            identity.put("as-groups", connection.impersonatedGroups());
        }
        return new ResolvedContext(
                new Entry(server, cluster.folder()), new Entry(identity, user.folder()), orDefault(namespace));
    }

    private static void putIfGiven(Map<String, Object> settings, String key, String value) {
        if (!value.isEmpty()) {
            settings.put(key, value);
        }
    }

    private static String orDefault(String namespace) {
        return namespace.isEmpty() ? "default" : namespace;
    }
}
