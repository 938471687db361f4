package io.jenkins.plugins.berth.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.internal.network.HttpAnswer;
import io.jenkins.plugins.berth.engine.internal.network.HttpClient;
import io.jenkins.plugins.berth.engine.internal.network.Pem;
import io.jenkins.plugins.berth.engine.internal.network.TlsSetup;
import io.jenkins.plugins.berth.engine.internal.network.Trust;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * Sends the requests of an upgrade again, in a twin namespace, with no work between them: as many side by side as Berth
 * sends, over open connections, and with the answers left unparsed. No client that asks the same can be quicker.
 */
final class Replay implements AutoCloseable {
    private record Sent(String method, String target, Map<String, List<String>> headers, String body) {
        /** Neighbours of one batch do not depend on each other. */
        String batch() {
            return target.contains("dryRun") ? "dry run" : method + target.replaceFirst("/[^/]*$", "");
        }
    }

    private final TestCluster sandbox;
    private final FaultyProxy proxy;
    private final HttpClient client;
    private final String original;
    private final String twin;
    private final List<Sent> recorded = new CopyOnWriteArrayList<>();

    Replay(TestCluster sandbox) {
        this.sandbox = sandbox;
        original = sandbox.newNamespace();
        twin = sandbox.newNamespace();
        proxy = FaultyProxy.to(sandbox);
        proxy.record((head, body) -> recorded.add(forTwin(head, new String(body, UTF_8))));
        TlsSetup tls = TlsSetup.trusting(Trust.only(Pem.certificates(sandbox.certificateAuthority())));
        client = new HttpClient(URI.create(sandbox.server()), Optional.empty(), () -> tls, tls::trust);
    }

    /** Has the upgrade done in a namespace, and returns its replay. Run each replay, so that the twin keeps up. */
    Runnable of(BiConsumer<Connection, String> upgrade) {
        recorded.clear();
        upgrade.accept(proxy.connection().build(), original);
        List<List<Sent>> batches = new ArrayList<>();
        String batch = "";
        for (Sent request : recorded) {
            if (!request.batch().equals(batch)) {
                batch = request.batch();
                batches.add(new ArrayList<>());
            }
            batches.get(batches.size() - 1).add(request);
        }
        return () -> batches.forEach(requests -> Parallel.forEach(requests, this::send));
    }

    @Override
    public void close() {
        proxy.close();
    }

    /** The twin's objects have other versions and ids, so its writes name none. */
    private Sent forTwin(String head, String body) {
        String[] words = head.split(" ", 3);
        Map<String, List<String>> headers = head.lines()
                .filter(line -> line.matches("(Accept.*|Content-Type|Authorization): .*"))
                .map(line -> line.split(": ", 2))
                .collect(Collectors.toMap(header -> header[0], header -> List.of(header[1])));
        return new Sent(
                words[0],
                words[1].replace(original, twin),
                headers,
                body.replace(original, twin).replaceAll("(\"(resourceVersion|uid)\"):\"[^\"]*\"", "$1:null"));
    }

    private void send(Sent request) {
        byte[] body = request.method().equals("GET") ? null : request.body().getBytes(UTF_8);
        try (HttpAnswer answer = client.send(
                request.method(),
                sandbox.server() + request.target(),
                request.headers(),
                body,
                Duration.ofMinutes(1))) {
            byte[] said = answer.readAllBytes();
            // Berth asks whether it may use a Lease that is not there, and an install looks for its objects.
            boolean absent =
                    answer.code() == 404 && (body == null || request.target().contains("/leases/"));
            if (answer.code() / 100 != 2 && !absent) {
                throw new IllegalStateException(request.target() + " was refused: " + new String(said, UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
