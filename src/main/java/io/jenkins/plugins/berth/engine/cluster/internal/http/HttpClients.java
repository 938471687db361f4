package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.fabric8.kubernetes.client.utils.TokenRefreshInterceptor;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ConnectionSettings;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.LocalFiles;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ResolvedContext;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.UserCredentials;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import javax.net.ssl.TrustManager;

/**
 * Sets up whichever HTTP client fabric8 has beside it. Its own kubeconfig handling is left out, because that falls back
 * to the current context when the named one is missing, and to no identity when a credential program fails.
 */
final class HttpClients {
    private static final int CONNECT_TIMEOUT_MILLIS = 15_000;

    private HttpClients() {}

    static HttpClient open(ConnectionSettings connection, ResolvedContext profile, UserCredentials.Issued credentials) {
        boolean insecure = Tree.of(profile.cluster().settings(), "insecure-skip-tls-verify")
                .isTrue();
        String serverName = profile.cluster().text("tls-server-name");
        Config config = Config.empty();
        config.setMasterUrl(profile.server().toString());
        config.setUserAgent("berth");
        config.setConnectionTimeout(CONNECT_TIMEOUT_MILLIS);
        config.setTrustCerts(insecure);
        config.setDisableHostnameVerification(insecure || !serverName.isEmpty());
        // Only the caller knows which writes are safe to repeat.
        config.setRequestRetryBackoffLimit(0);
        // A retry needs a new connection; over HTTP/2 it would share the dead one.
        config.setHttp2Disable(true);
        setProxy(config, profile, connection.environment());
        try {
            TrustManager[] trust = insecure
                    ? SSLUtils.trustManagers(config)
                    : Tls.trust(new LocalFiles(connection).pem(profile.cluster(), "certificate-authority"), serverName);
            return factory()
                    .newBuilder(config)
                    .sslContext(Tls.identity(credentials), trust)
                    .addOrReplaceInterceptor(TokenRefreshInterceptor.NAME, null)
                    .build();
        } catch (GeneralSecurityException | IOException | KubernetesClientException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new BerthException("cannot set up a connection to " + profile.server() + ": "
                    + String.valueOf(cause.getMessage()).replaceFirst("//.*@", "//...@"));
        }
    }

    private static HttpClient.Factory factory() {
        return ServiceLoader.load(HttpClient.Factory.class, HttpClient.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .max(Comparator.comparingInt(HttpClient.Factory::priority))
                .orElseThrow(() -> new IllegalStateException("fabric8 has no HTTP client beside it"));
    }

    private static void setProxy(Config config, ResolvedContext profile, Map<String, String> environment) {
        String proxy = profile.cluster().text("proxy-url");
        if (proxy.isEmpty()) {
            List<String> exempt = List.of(variable(environment, "NO_PROXY").split("[,\\s]+"));
            if (exempt.contains("*") || profile.server().getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]")) {
                return;
            }
            proxy = variable(environment, profile.server().getScheme().toUpperCase(Locale.ROOT) + "_PROXY");
            config.setNoProxy(exempt.stream()
                    .map(host -> host.replaceFirst("^\\*", ""))
                    .filter(host -> host.matches("[\\w.:/-]+") && !host.contains("_"))
                    .toArray(String[]::new));
        }
        if (!proxy.isEmpty()) {
            config.setHttpProxy(proxy);
            config.setHttpsProxy(proxy);
        }
    }

    private static String variable(Map<String, String> environment, String name) {
        return environment.getOrDefault(name, environment.getOrDefault(name.toLowerCase(Locale.ROOT), ""));
    }
}
