package io.jenkins.plugins.berth.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.Eventually;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.CookieManager;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A jenkins.war that runs on loopback, calls nobody, and is driven through its script console. */
final class JenkinsProcess implements AutoCloseable {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private final HttpClient client =
            HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
    private final int port;
    private final Process process;

    /** Each of the plugins is an hpi file, or a folder of them. */
    JenkinsProcess(Path war, List<Path> plugins, Path home) throws IOException {
        Path installed = Files.createDirectories(home.resolve("plugins"));
        for (Path named : plugins) {
            try (Stream<Path> files = Files.walk(named, 1)) {
                for (Path plugin :
                        files.filter(file -> file.toString().endsWith(".hpi")).toList()) {
                    Files.copy(plugin, installed.resolve(plugin.toFile().getName()));
                }
            }
        }
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        process = new ProcessBuilder(
                        JAVA,
                        "-DJENKINS_HOME=" + home,
                        "-Djenkins.install.runSetupWizard=false",
                        "-Dhudson.model.UpdateCenter.never=true",
                        "-Dhudson.model.DownloadService.never=true",
                        // The daily check for tool installers ignores those two.
                        "-Dhudson.model.UpdateCenter.updateCenterUrl="
                                + home.resolve("no-updates").toUri() + "/",
                        "-Dhudson.model.UsageStatistics.disabled=true",
                        "-Djenkins.model.Jenkins.slaveAgentPort=-1",
                        "-jar",
                        war.toString(),
                        "--httpListenAddress=127.0.0.1",
                        "--httpPort=" + port)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("jenkins.log").toFile())
                .start();
    }

    int port() {
        return port;
    }

    void awaitStart() {
        Eventually.holds("Jenkins to start", () -> {
            try {
                get("api/json");
                return true;
            } catch (UncheckedIOException | IllegalStateException notYet) {
                return false;
            }
        });
    }

    byte[] get(String path) {
        return send(request(path));
    }

    /** Runs Groovy, in which the arguments are the map {@code given}, and returns what its last statement gives. */
    Tree run(String script, Map<String, Object> arguments) {
        String crumb = Tree.of(Json.read(new String(get("crumbIssuer/api/json"), UTF_8), "crumb"), "crumb")
                .string();
        String whole = "given = new groovy.json.JsonSlurper().parse('%s'.decodeBase64())%n"
                        .formatted(Base64.getEncoder()
                                .encodeToString(Json.write(arguments).getBytes(UTF_8)))
                + "print groovy.json.JsonOutput.toJson([result: { ->\n" + script + "\n}()])";
        String answer = new String(
                send(request("scriptText")
                        .header("Jenkins-Crumb", crumb)
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString("script=" + URLEncoder.encode(whole, UTF_8)))),
                UTF_8);
        if (!answer.startsWith("{")) {
            throw new IllegalStateException(answer);
        }
        return Tree.of(Json.read(answer, "answer"), "result");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/" + path));
    }

    private byte[] send(HttpRequest.Builder request) {
        try {
            HttpResponse<byte[]> response = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            if (response.statusCode() != 200) {
                throw new IllegalStateException(response.uri() + " answered " + response.statusCode());
            }
            return response.body();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
    }
}
