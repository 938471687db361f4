package io.jenkins.plugins.berth.engine.warmup;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.pack.Starter;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.internal.network.HttpClient;
import io.jenkins.plugins.berth.engine.internal.network.TlsSetup;
import io.jenkins.plugins.berth.engine.internal.network.Trust;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;

/** Practises deploys, so that the first real one in this JVM is quick. */
public final class WarmUp {
    /** The files of one practice. They are gone when it ends. */
    public record Practice(Path kubeconfig, Path chart, Path values) {}

    private static final ReleaseId RELEASE = new ReleaseId("default", "practice");
    private static final int DEPLOYS = 3;
    private static final String VALUES = "more-values.yaml";
    private static final List<String> EXTRAS = List.of("values.schema.json", "templates/functions.yaml");

    private WarmUp() {}

    /** Through the engine's own calls, as a Pipeline's steps make them. After each, asks whether to go on. */
    public static void run(Predicate<Deployment> goOn) {
        with(practice -> IntStream.rangeClosed(1, DEPLOYS).allMatch(number -> goOn.test(deploy(practice, number))));
    }

    /** Does only the part of a first connection that needs no server. It takes a fraction of a second. */
    public static void tls() {
        TlsSetup tls = TlsSetup.trusting(Trust.everyone());
        new HttpClient(URI.create("https://" + ThrowawayCertificate.NAME), Optional.empty(), () -> tls, tls::trust)
                .closeIdleConnections();
        SSLEngine client = tls.context().createSSLEngine();
        client.setUseClientMode(true);
        try {
            client.beginHandshake();
            // Every check of a server's name has this class read all of Java's authorities.
            Class.forName("sun.security.util.AnchorCertificates");
        } catch (SSLException | ClassNotFoundException e) {
            // The real connection does the rest.
        }
    }

    /** Gives the work a plain chart and, if it returns true, one that uses more. Each comes with an empty stand-in. */
    public static void with(Predicate<Practice> work) {
        try {
            if (practise(ThrowawayCertificate.Algorithm.EC, List.of(), work)) {
                practise(ThrowawayCertificate.Algorithm.RSA, EXTRAS, work);
            }
        } catch (IOException | GeneralSecurityException e) {
            throw new BerthException("cannot warm up: " + e, e);
        }
    }

    private static boolean practise(
            ThrowawayCertificate.Algorithm algorithm, List<String> extras, Predicate<Practice> work)
            throws IOException, GeneralSecurityException {
        Path folder = Files.createTempDirectory("berth-warm-up");
        try (PracticeServer server = new PracticeServer(ThrowawayCertificate.issue(algorithm))) {
            Path chart = folder.resolve("practice");
            Starter.create(chart);
            for (String extra : extras) {
                copy(extra, chart);
            }
            Path kubeconfig = Files.writeString(folder.resolve("kubeconfig"), server.kubeconfig());
            return work.test(new Practice(kubeconfig, chart, copy(VALUES, chart)));
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private static Path copy(String resource, Path folder) throws IOException {
        try (InputStream content = Objects.requireNonNull(WarmUp.class.getResourceAsStream(resource), resource)) {
            return Files.write(folder.resolve(resource), content.readAllBytes());
        }
    }

    private static Deployment deploy(Practice practice, int number) {
        String tag = String.valueOf(number);
        Path folder = practice.chart();
        Chart chart = ChartSources.load(ChartRequest.builder(".").build(), folder, Map.of(), Events.NONE);
        LoadedValues values = UserValues.builder()
                .file(VALUES)
                .literal(Map.of("image", Map.of("tag", tag)))
                .set("env.BUILD=" + tag)
                .build()
                .load(folder);
        DeployRequest request = DeployRequest.builder(RELEASE)
                .installIfMissing(true)
                .values(values.values())
                .origins(values)
                .options(OperationOptions.builder()
                        .operationId(tag)
                        .waitFor(number == DEPLOYS ? OperationOptions.Wait.READY : OperationOptions.Wait.HOOKS_ONLY)
                        .historyMax(2)
                        .timeout(Duration.ofSeconds(30))
                        .build())
                .build();
        try (Cluster cluster =
                Cluster.connect(Connection.kubeconfigFile(practice.kubeconfig()).build())) {
            Deployment result = new Releases(cluster, Events.NONE).upgrade(chart, request);
            Sighting.after(result, List.of()).run(cluster, Events.NONE);
            return result;
        }
    }
}
