package io.jenkins.plugins.berth.cli.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Caches;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Owner;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ResourceKey;
import io.jenkins.plugins.berth.cli.operator.internal.cache.RunGrant;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ServedKinds;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.ApiProxy;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.Listeners;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.ProxyRules;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.Upstream;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Automation;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.ServerWebSocket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sandbox runs no containers, so a server in front of it answers {@code exec} by running the command here. */
class ExecTest {
    private final Resources resources = new Resources();
    private final Upstream sandbox = new Upstream(TestCluster.shared().client());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Listeners listeners = new Listeners(Instant.now());
    private final Listeners node = new Listeners(Instant.now());

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        listeners.close();
        node.close();
        threads.shutdownNow();
        resources.close();
    }

    @Test
    void aLargeFileThatAnsibleCopiesToAPodArrivesWhole() throws IOException, InterruptedException {
        resources.create("{apiVersion: v1, kind: ServiceAccount, metadata: {name: shop}}");
        resources.create("{apiVersion: v1, kind: Pod, metadata: {name: shop},"
                + " spec: {serviceAccountName: shop, containers: [{name: shop, image: shop}]}}");
        byte[] content = new byte[24 << 20];
        new Random(1).nextBytes(content);
        Path source = Files.write(folder.resolve("source"), content);
        Path copy = folder.resolve("copy");

        String log = ansible(
                "kubernetes.core.k8s_cp",
                "namespace=" + resources.namespace() + " pod=shop local_path=" + source + " remote_path=" + copy);

        assertThat(log).contains("successfully copied");
        Eventually.holds("the whole file", () -> copy.toFile().length() == content.length);
        assertThat(Files.mismatch(source, copy)).isEqualTo(-1);
    }

    private String ansible(String module, String arguments) throws IOException, InterruptedException {
        Program.ANSIBLE_RUNNER.path();
        int port = node.tls("the node", InetSocketAddress.createUnresolved("127.0.0.1", 0), this::serve)
                .actualPort();
        Config config = new ConfigBuilder(Config.empty())
                .withMasterUrl("https://127.0.0.1:" + port)
                .withCaCertData(
                        Base64.getEncoder().encodeToString(node.authorityPem().getBytes(UTF_8)))
                .withHttp2Disable(true)
                .build();
        try (KubernetesClient client =
                        new KubernetesClientBuilder().withConfig(config).build();
                Caches caches = new Caches(client, List.of(), key -> {}, death -> {}, Events.NONE)) {
            ServedKinds kinds = new ServedKinds(client);
            Kind pod = Kind.of("v1", "Pod");
            Watch watch = new Watch(
                    pod, new Automation.Role(folder), Map.of(), null, null, Duration.ZERO, 1, Set.of(), Set.of());
            Owner owner = new Owner(new ResourceKey(pod, resources.namespace(), "owner"), "uid");
            ApiProxy proxy = new ApiProxy(listeners, 0, new ProxyRules(client, kinds, caches, true), threads);
            String kubeconfig = proxy.admit(RunGrant.of(watch, kinds.of(pod).orElseThrow(), owner))
                    .kubeconfig();
            ProcessBuilder command = new ProcessBuilder("ansible", "localhost", "-m", module, "-a", arguments);
            command.environment()
                    .put(
                            "K8S_AUTH_KUBECONFIG",
                            Files.writeString(folder.resolve("config"), kubeconfig)
                                    .toString());
            command.environment().put("LC_ALL", "C.UTF-8");
            command.environment().put("TMPDIR", folder.toString());
            Process run = command.redirectErrorStream(true).start();
            String log = new String(run.getInputStream().readAllBytes(), UTF_8);
            assertThat(run.waitFor()).as(log).isZero();
            return log;
        }
    }

    private void serve(HttpServerRequest request) {
        if (request.path().endsWith("/exec")) {
            request.toWebSocket().onSuccess(socket -> exec(request.params().getAll("command"), socket));
        } else {
            inBackground(() -> {
                Upstream.answer(request.response(), sandbox.send(request, new byte[0]));
                return null;
            });
        }
    }

    /** Input is written on the event loop, so the command's pace holds the sender back as a real one would. */
    private void exec(List<String> command, ServerWebSocket socket) {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            socket.binaryMessageHandler(message -> {
                try {
                    process.getOutputStream().write(message.getBytes(1, message.length()));
                    process.getOutputStream().flush();
                } catch (IOException commandHasEnded) {
                    socket.close();
                }
            });
            socket.closeHandler(closed -> IOUtils.closeQuietly(process.getOutputStream()));
            inBackground(() -> {
                socket.writeBinaryMessage(
                        Buffer.buffer("\1").appendBytes(process.getInputStream().readAllBytes()));
                String status = process.waitFor() == 0 ? "Success" : "Failure";
                socket.writeBinaryMessage(Buffer.buffer("\3" + Json.write(Map.of("status", status))));
                return socket.close();
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void inBackground(Callable<?> work) {
        threads.execute(new FutureTask<>(work));
    }
}
