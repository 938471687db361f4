package io.jenkins.plugins.berth.cli.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example, installed by Berth and run with its chart's service account, as its pod would be. */
class MemcachedExampleTest {
    private static final Path EXAMPLE = Path.of("examples/memcached-operator");

    @Test
    void aMemcachedIsCreatedUpdatedRepairedAndCleanedUp(@TempDir Path folder) throws IOException {
        try (Resources resources = new Resources();
                OperatorProcess operator = installAndStart(resources, folder)) {
            ObjectRef deployment = resources.ref("apps/v1", "Deployment", "carts-memcached");
            ObjectRef directory = resources.ref("v1", "ConfigMap", "caches");

            ObjectRef carts = resources.create(Files.readString(EXAMPLE.resolve("sample.yaml")));
            resources.awaitCondition(carts, "Successful");
            assertThat(resources.get(deployment).at("spec", "replicas").number(0))
                    .isEqualTo(2);
            assertThat(resources.get(directory).at("data").map()).isEqualTo(Map.of("carts", "carts-memcached:11211"));
            assertThat(operator.log()).doesNotContain("Warning");

            resources.cluster().delete(deployment);
            resources.await(deployment, Tree::exists);

            resources.patch(carts, "spec: {size: 3}");
            resources.await(deployment, found -> found.at("spec", "replicas").number(0) == 3);

            resources.patch(carts, "spec: {memoryLimit: 1}");
            assertThat(resources.awaitCondition(carts, "Failure").at("message").string())
                    .isEqualTo("memoryLimit must be at least 16 (MiB), not 1");

            resources.cluster().delete(carts);
            resources.awaitGone(carts);
            assertThat(resources.get(directory).exists()).isTrue();
            assertThat(resources.get(directory).at("data").map()).isEmpty();
            resources.awaitGone(deployment);
            resources.awaitGone(resources.ref("v1", "Service", "carts-memcached"));

            Tree metrics = resources.get(resources.ref("v1", "Service", "example-metrics"));
            assertThat(metrics.at("spec", "selector").map())
                    .containsOnlyKeys("app.kubernetes.io/name", "app.kubernetes.io/instance");
            assertThat(metrics.at("metadata", "ownerReferences")
                            .items()
                            .get(0)
                            .at("kind")
                            .string())
                    .isEqualTo("Deployment");
        }
    }

    private static OperatorProcess installAndStart(Resources resources, Path folder) throws IOException {
        TestCluster cluster = TestCluster.shared();
        String namespace = resources.namespace();
        Terminal terminal = OperatorProcess.watching(namespace);
        terminal.run("install", "example", EXAMPLE.resolve("chart"), "-n", namespace, "--wait")
                .succeeded();

        String token = cluster.client()
                .serviceAccounts()
                .inNamespace(namespace)
                .withName("example")
                .tokenRequest()
                .getStatus()
                .getToken();
        Path kubeconfig = Files.writeString(
                folder.resolve("kubeconfig"), cluster.kubeconfigText().replace(cluster.token(), token));
        String pod = ObjectRef.of(resources
                        .cluster()
                        .list(Query.of("v1", "Pod").in(namespace))
                        .get(0))
                .name();
        return new OperatorProcess(
                terminal.withVariable("KUBECONFIG", kubeconfig)
                        .withVariable("OPERATOR_NAME", "example")
                        .withVariable("POD_NAME", pod),
                folder,
                EXAMPLE.resolve("watches.yaml"),
                "--leader-election-namespace=" + namespace);
    }
}
