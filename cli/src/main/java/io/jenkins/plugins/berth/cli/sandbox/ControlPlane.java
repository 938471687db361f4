package io.jenkins.plugins.berth.cli.sandbox;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Starts etcd, the API server and the controller manager in order, and starts again whichever of them ends. */
final class ControlPlane {
    private static final Duration START_TIMEOUT = Duration.ofMinutes(4);
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(5);

    private final CommandLines commands;
    private final SandboxFiles files;
    private final HttpClient http;
    private final Map<String, Component> components = new LinkedHashMap<>();

    ControlPlane(CommandLines commands) {
        this.commands = commands;
        this.files = commands.files();
        this.http = HttpClient.newBuilder()
                .sslContext(commands.credentials().tls())
                .version(HttpClient.Version.HTTP_1_1)
                .build();
    }

    void start() throws IOException, InterruptedException {
        files.write(files.kubeconfig(), commands.credentials().kubeconfig(server()));
        start(Programs.ETCD, commands.etcd());
        // The API server pauses for seconds if it finds etcd absent.
        await(Programs.ETCD, Ports.url(commands.ports().etcdClient()) + "/version");
        start(Programs.API_SERVER, commands.apiServer());
        awaitApiServer();
        start(Programs.CONTROLLER_MANAGER, commands.controllerManager());
    }

    /** Waits until the controllers work, then tells waiting commands. */
    void announceReady() throws IOException, InterruptedException {
        await(Programs.CONTROLLER_MANAGER, server() + "/api/v1/namespaces/default/serviceaccounts/default");
        Component apiServer = Objects.requireNonNull(components.get(Programs.API_SERVER));
        files.write(files.ready(), Long.toString(apiServer.process().pid()));
    }

    /** Throws if a program ends again before the cluster is back. */
    void revive() throws IOException, InterruptedException {
        if (components.values().stream().allMatch(each -> each.process().isAlive())) {
            return;
        }
        for (Map.Entry<String, Component> entry : components.entrySet()) {
            entry.setValue(entry.getValue().revived());
        }
        awaitApiServer();
        announceReady();
    }

    void stop() throws InterruptedException {
        for (Component component : components.values()) {
            component.process().destroyForcibly().waitFor();
        }
    }

    private void start(String name, List<String> command) throws IOException {
        components.put(name, Component.start(name, command, files));
    }

    private String server() {
        return Ports.url(commands.ports().apiServer());
    }

    private void awaitApiServer() throws IOException, InterruptedException {
        await(Programs.API_SERVER, server() + "/readyz");
    }

    private void await(String program, String url) throws IOException, InterruptedException {
        HttpRequest probe = HttpRequest.newBuilder(URI.create(url))
                .header("Authorization", "Bearer " + commands.credentials().token())
                .timeout(PROBE_TIMEOUT)
                .build();
        Poll.until(program + " to be ready; see " + files.log(program), START_TIMEOUT, () -> {
            for (Component component : components.values()) {
                component.requireAlive();
            }
            return succeeds(probe);
        });
    }

    private boolean succeeds(HttpRequest probe) throws InterruptedException {
        try {
            return http.send(probe, BodyHandlers.discarding()).statusCode() == 200;
        } catch (IOException notListeningYet) {
            return false;
        }
    }
}
