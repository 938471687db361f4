package io.jenkins.plugins.berth.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;

/**
 * Upgrades and a long list, beside Helm, on a control plane of their own. A warm upgrade is what a Pipeline step does
 * on an agent that has deployed before: it loads the chart, connects and upgrades. Every upgrade changes
 * every object, and Berth has a 256 MiB heap throughout. Arguments pick among {@code small}, {@code large} and {@code list}.
 */
public final class ReleaseBenchmark {
    private static final int HEAP_MIB = 256;
    private static final int RELEASES = 1000;
    private static final int REVISIONS = 10;
    private static final String APP =
            """
            {{- range $i := until (int .Values.apps) }}
            {{- $name := printf "%s-%d" $.Release.Name $i }}
            ---
            apiVersion: v1
            kind: ServiceAccount
            metadata: {name: {{ $name }}, labels: {build: b{{ $.Values.build }} }}
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: {{ $name }} }
            data: {build: b{{ $.Values.build }} }
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: {{ $name }}, labels: {build: b{{ $.Values.build }} }}
            spec: {selector: {app: {{ $name }} }, ports: [{port: 80}]}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: {{ $name }}, labels: {build: b{{ $.Values.build }} }}
            spec:
              replicas: 0
              selector: {matchLabels: {app: {{ $name }} }}
              template:
                metadata: {labels: {app: {{ $name }} }}
                spec: {containers: [{name: app, image: "example/app:1"}]}
            {{- end }}
            """;

    private final TestCluster sandbox;
    private final Path chart;
    private int build;

    private ReleaseBenchmark(TestCluster sandbox, Path chart) throws IOException {
        this.sandbox = sandbox;
        this.chart = chart;
        Files.writeString(chart.resolve("Chart.yaml"), "{apiVersion: v2, name: apps, version: 1.0.0}");
        Files.writeString(chart.resolve("values.yaml"), "{apps: 1, build: 0}");
        Files.writeString(Files.createDirectory(chart.resolve("templates")).resolve("apps.yaml"), APP);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        if (Runtime.getRuntime().maxMemory() > HEAP_MIB << 20) {
            System.exit(inSmallHeap(args));
        }
        List<String> cases = args.length == 0 ? List.of("small", "large", "list") : List.of(args);
        Path chart = Files.createTempDirectory("berth-benchmark");
        try (TestCluster.Own sandbox = TestCluster.startOwn()) {
            ReleaseBenchmark benchmark = new ReleaseBenchmark(sandbox, chart);
            System.out.println(
                    "| Median of | Helm | Berth | Times faster | Its requests, replayed |\n|---|---|---|---|---|");
            if (cases.contains("small")) {
                benchmark.upgrades(1, 60, 15);
            }
            if (cases.contains("large")) {
                benchmark.upgrades(50, 3, 5);
            }
            if (cases.contains("list")) {
                benchmark.list();
            }
        } finally {
            FileUtils.deleteQuietly(chart.toFile());
        }
    }

    private static int inSmallHeap(String[] args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP_MIB + "m",
                "-cp",
                System.getProperty("java.class.path"),
                ReleaseBenchmark.class.getName()));
        command.addAll(List.of(args));
        return new ProcessBuilder(command).inheritIO().start().waitFor();
    }

    private void upgrades(int apps, int warmUps, int rounds) {
        String namespace = sandbox.newNamespace();
        Runnable helm = () ->
                helm("upgrade", "-i", "helm", chart, "-n", namespace, "--set", "apps=" + apps + ",build=" + ++build);
        Runnable warm = () -> upgradeInThisJvm(sandbox.connection(), namespace, apps);
        try (Replay replay = new Replay(sandbox)) {
            Supplier<Runnable> replayed =
                    () -> replay.of((connection, original) -> upgradeInThisJvm(connection, original, apps));
            // With one app, the histories fill, so that each measured upgrade prunes a revision.
            repeat(apps == 1 ? REVISIONS : 1, helm);
            repeat(apps == 1 ? REVISIONS : 1, () -> replayed.get().run());
            repeat(warmUps, warm);
            double[] times = Timing.inTurns(rounds, () -> List.of(helm, warm, replayed.get()));
            System.out.printf(
                    Locale.ROOT,
                    "| %d warm upgrades of %d objects | %,.0f ms | %,.0f ms | %.1f | %,.0f ms |%n",
                    rounds,
                    apps * 4,
                    times[0],
                    times[1],
                    times[0] / times[1],
                    times[2]);
        }
    }

    private void upgradeInThisJvm(Connection connection, String namespace, long apps) {
        DeployRequest request = DeployRequest.builder(new ReleaseId(namespace, "berth"))
                .installIfMissing(true)
                .values(Map.of("apps", apps, "build", (long) ++build))
                .build();
        try (Cluster cluster = Cluster.connect(connection)) {
            new Releases(cluster, Events.NONE).upgrade(Chart.load(chart), request);
        }
    }

    private Cluster connect() {
        return Cluster.connect(Connection.kubeconfigFile(sandbox.kubeconfig()).build());
    }

    private void list() throws IOException {
        String namespace = sandbox.newNamespace();
        storeReleases(namespace);
        Object[] list = {"list", "-n", namespace, "--max", RELEASES, "-o", "json"};
        Set<String> outputs = new HashSet<>();
        Terminal terminal = new Terminal().withVariable("KUBECONFIG", sandbox.kubeconfig());
        Runnable helm = () -> outputs.add(helm(list));
        Runnable warm = () -> outputs.add(terminal.run(list).succeeded());
        repeat(2, warm);
        Timing.compare("3 warm lists of 1,000 releases of 10 revisions", 3, helm, warm);
        Timing.compare("3 such lists, each in a new JVM", 3, helm, () -> outputs.add(inNewJvm(list)));
        if (outputs.size() != 1
                || Tree.of(Json.read(outputs.iterator().next(), "list")).list().size() != RELEASES) {
            throw new IllegalStateException("Helm and Berth did not both list every release");
        }
    }

    /** Copies the record that Helm writes for the chart of {@code helm create}. */
    private void storeReleases(String namespace) throws IOException {
        String origin = sandbox.newNamespace();
        helm("create", chart.resolve("starter"));
        helm("install", "original", chart.resolve("starter"), "-n", origin);
        try (Cluster cluster = connect()) {
            ObjectRef stored = new ObjectRef("v1", "Secret", origin, "sh.helm.release.v1.original.v1");
            byte[] packed = Base64.getDecoder()
                    .decode(Base64.getDecoder()
                            .decode(Tree.of(cluster.get(stored).orElseThrow(), "data", "release")
                                    .string()));
            String record;
            try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
                record = new String(in.readAllBytes(), UTF_8).replace(origin, namespace);
            }
            IntStream.range(0, 8)
                    .mapToObj(worker -> CompletableFuture.runAsync(
                            () -> IntStream.iterate(worker, i -> i < RELEASES * REVISIONS, i -> i + 8)
                                    .forEach(i -> cluster.create(
                                            secret(record, namespace, "release-" + i / REVISIONS, i % REVISIONS + 1))),
                            work -> new Thread(work).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    private static Map<String, Object> secret(String record, String namespace, String release, int revision) {
        String status = revision == REVISIONS ? "deployed" : "superseded";
        String copy = record.replace("original", release)
                .replace("\"version\":1,", "\"version\":" + revision + ",")
                .replace("\"status\":\"deployed\"", "\"status\":\"" + status + "\"");
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(copy.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> labels =
                Map.of("owner", "helm", "name", release, "status", status, "version", String.valueOf(revision));
        return Map.of(
                "apiVersion", "v1",
                "kind", "Secret",
                "type", "helm.sh/release.v1",
                "metadata",
                        Map.of(
                                "namespace",
                                namespace,
                                "name",
                                "sh.helm.release.v1." + release + ".v" + revision,
                                "labels",
                                labels),
                "stringData", Map.of("release", Base64.getEncoder().encodeToString(packed.toByteArray())));
    }

    private String helm(Object... args) {
        ProcessBuilder helm = Program.HELM.command(args);
        helm.environment().put("KUBECONFIG", sandbox.kubeconfig().toString());
        return Outcome.of(helm).succeeded();
    }

    private String inNewJvm(Object... args) {
        ProcessBuilder berth = new ProcessBuilder("./berth");
        berth.command().addAll(Outcome.words(args));
        berth.environment().put("KUBECONFIG", sandbox.kubeconfig().toString());
        berth.environment().put("BERTH_JAVA_OPTS", "-Xmx" + HEAP_MIB + "m");
        return Outcome.of(berth).succeeded();
    }

    private static void repeat(int times, Runnable work) {
        IntStream.range(0, times).forEach(i -> work.run());
    }
}
