package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.jenkins.plugins.berth.engine.BerthException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Opens the operator's own connection: by KUBECONFIG, else the pod's service account, else the user's kubeconfig. */
final class OperatorClient {
    private static final int RETRIES = 3;

    private OperatorClient() {}

    static KubernetesClient open(Map<String, String> environment, Metrics metrics) {
        Config config = config(environment);
        config.setUserAgent("berth-operator");
        // The work queue has its own back-off, and a leader must learn soon that it cannot renew.
        config.setRequestRetryBackoffLimit(RETRIES);
        // Over HTTP/2 the playbooks' requests would share the fate of one connection.
        config.setHttp2Disable(true);
        Interceptor counter = new Interceptor() {
            @Override
            public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
                metrics.countRequest(request.method());
            }
        };
        return new KubernetesClientBuilder()
                .withConfig(config)
                .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("metrics", counter))
                .build();
    }

    private static Config config(Map<String, String> environment) {
        String named = environment.getOrDefault("KUBECONFIG", "");
        if (named.isEmpty() && environment.containsKey("KUBERNETES_SERVICE_HOST")) {
            return Config.autoConfigure(null);
        }
        Path file = named.isEmpty()
                ? Path.of(environment.getOrDefault("HOME", ""), ".kube", "config")
                : Path.of(named.split(File.pathSeparator)[0]);
        if (!Files.isRegularFile(file)) {
            throw new BerthException(
                    "no cluster to work on: " + file + " is not a file; set KUBECONFIG, or run in a pod");
        }
        try {
            Config config = Config.fromKubeconfig(file.toFile());
            if (config.getCurrentContext() == null) {
                throw new BerthException(file + ": there is no current context");
            }
            return config;
        } catch (KubernetesClientException | YamlEngineException e) {
            // The parser's message would quote the file, tokens and all.
            throw new BerthException(file + ": this is not a valid kubeconfig");
        }
    }
}
