package io.jenkins.plugins.berth.testing;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.UUID;

/**
 * A real control plane with the sandbox's simulated node. Tests keep apart by using fresh namespaces, which are never
 * deleted: that would cost more than most tests do.
 */
public class TestCluster {
    /** Begins the annotations that the simulated node obeys; docs/sandbox.md lists them. */
    public static final String SIMULATE = "sandbox.berth.jenkins.io/";

    private final Path kubeconfig;
    private final String kubeconfigText;
    private final KubernetesClient client;

    private TestCluster(Path kubeconfig, String kubeconfigText) {
        this.kubeconfig = kubeconfig;
        this.kubeconfigText = kubeconfigText;
        Config config = Config.fromKubeconfig(kubeconfigText);
        // After a timeout the client sends a request again, and a create then fails on the object that it made itself.
        config.setRequestTimeout(120_000);
        config.setConnectionTimeout(120_000);
        this.client = new KubernetesClientBuilder().withConfig(config).build();
    }

    /** The sandbox whose kubeconfig {@code BERTH_TEST_KUBECONFIG} names, or else one that lives as long as this JVM. */
    public static TestCluster shared() {
        return Shared.INSTANCE;
    }

    /** Starts another sandbox, which takes seconds; for a test that must disturb its API server. */
    public static Own startOwn() {
        SandboxProcess sandbox = SandboxProcess.inNewDirectory();
        return new Own(sandbox, sandbox.up());
    }

    /** An administrator's. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    public String kubeconfigText() {
        return kubeconfigText;
    }

    /** An administrator's. */
    public Connection connection() {
        return Connection.kubeconfigText(kubeconfigText).build();
    }

    /** An administrator's client, for setting up and looking on without the code under test. Do not close it. */
    public KubernetesClient client() {
        return client;
    }

    /** Such as {@code https://127.0.0.1:12345}. */
    public String server() {
        return client.getConfiguration().getMasterUrl().replaceFirst("/$", "");
    }

    public String token() {
        return client.getConfiguration().getAutoOAuthToken();
    }

    /** In PEM form. */
    public String certificateAuthority() {
        return new String(
                Base64.getDecoder().decode(client.getConfiguration().getCaCertData()), StandardCharsets.UTF_8);
    }

    /** A name that no other test uses, for a namespace that is not to exist yet or a cluster-wide object. */
    public static String uniqueName() {
        return "test-" + UUID.randomUUID().toString().substring(24);
    }

    /** Creates a namespace that is ready to take pods. */
    public String newNamespace() {
        String name = uniqueName();
        client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .endMetadata()
                        .build())
                .create();
        Eventually.holds(
                "the default service account of " + name,
                () -> client.serviceAccounts()
                                .inNamespace(name)
                                .withName("default")
                                .get()
                        != null);
        return name;
    }

    /** The kubeconfig of a new service account that has these rights in its namespace, which is also its default. */
    public Path kubeconfigWith(String namespace, Rights rights) {
        return kubeconfigWith(namespace, rights, Rights.NONE);
    }

    public Path kubeconfigWith(String namespace, Rights inNamespace, Rights everywhere) {
        String token = new ServiceAccounts(client).create(namespace, uniqueName(), inNamespace, everywhere);
        String text = kubeconfigText.replace(token(), token).replace("namespace: default", "namespace: " + namespace);
        try {
            Path file = Files.writeString(Files.createTempFile("berth-test", ".kubeconfig"), text);
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A sandbox that belongs to one test. */
    public static final class Own extends TestCluster implements AutoCloseable {
        private final SandboxProcess sandbox;

        private Own(SandboxProcess sandbox, Path kubeconfig) {
            super(kubeconfig, read(kubeconfig));
            this.sandbox = sandbox;
        }

        /** Kills the API server, and returns when it serves the same data at the same address again. */
        public void restartApiServer() {
            sandbox.run("restart-api");
        }

        @Override
        public void close() {
            client().close();
            sandbox.run("down");
        }
    }

    private static final class Shared {
        static final TestCluster INSTANCE = find();

        private static TestCluster find() {
            String given = System.getenv().getOrDefault("BERTH_TEST_KUBECONFIG", "");
            Path kubeconfig = given.isEmpty() ? SandboxProcess.inNewDirectory().up() : Path.of(given);
            return new TestCluster(kubeconfig, read(kubeconfig));
        }
    }
}
