package io.jenkins.plugins.berth.cli.sandbox.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** The part of a kubelet's API from which the API server fetches logs. Only the API server's certificate gets in. */
final class LogServer {
    private static final String LOGS = "/containerLogs/";
    private static final long FOLLOW_INTERVAL_MILLIS = 50;

    /** A reader that has left is noticed only on writing, and a simulated server never writes again. */
    private static final Duration LONGEST_FOLLOW = Duration.ofHours(1);

    private final Driver driver;
    private final Pods pods;
    private final Clock clock;

    LogServer(Driver driver, Pods pods, Clock clock) {
        this.driver = driver;
        this.pods = pods;
        this.clock = clock;
    }

    /** Returns the port. */
    int listen(SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = tls.getDefaultSSLParameters();
                parameters.setNeedClientAuth(true);
                connection.setSSLParameters(parameters);
            }
        });
        server.createContext(LOGS, this::serve);
        server.createContext("/", exchange -> refuse(exchange, 400, "the sandbox's node runs no containers"));
        server.setExecutor(Executors.newCachedThreadPool());
        server.start();
        return server.getAddress().getPort();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String[] path =
                exchange.getRequestURI().getPath().substring(LOGS.length()).split("/", 3);
        ObjectRef ref = new ObjectRef("v1", "Pod", path[0], path[1]);
        String container = path[2];
        LogQuery query = LogQuery.of(exchange.getRequestURI());
        Optional<ContainerLog> log;
        try {
            log = read(ref, container, query);
        } catch (BerthException noLog) {
            refuse(exchange, 400, noLog.getMessage());
            return;
        }
        if (log.isEmpty()) {
            refuse(exchange, 404, ref + " does not exist");
            return;
        }
        try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            stream(log.get(), ref, container, query, exchange.getResponseBody());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void stream(ContainerLog first, ObjectRef ref, String container, LogQuery query, OutputStream body)
            throws IOException, InterruptedException {
        Instant since = query.since(clock.instant());
        Instant deadline = clock.instant().plus(LONGEST_FOLLOW);
        long room = query.byteLimit();
        int next = query.firstLine(first.lines().size());
        for (Optional<ContainerLog> log = Optional.of(first); log.isPresent(); log = read(ref, container, query)) {
            for (; next < log.get().lines().size(); next++) {
                ContainerLog.Line line = log.get().lines().get(next);
                if (!line.time().isBefore(since)) {
                    byte[] bytes = query.format(line);
                    int length = (int) Math.min(bytes.length, room);
                    body.write(bytes, 0, length);
                    room -= length;
                }
            }
            body.flush();
            if (!query.follows()
                    || !log.get().open()
                    || room == 0
                    || clock.instant().isAfter(deadline)) {
                return;
            }
            Thread.sleep(FOLLOW_INTERVAL_MILLIS);
        }
    }

    private Optional<ContainerLog> read(ObjectRef ref, String container, LogQuery query) {
        Instant now = clock.instant();
        return driver.find(ref)
                .map(Pod::new)
                .map(pods::latest)
                .map(pod -> ContainerLog.of(
                        pod, container, query.run(), pods.started(pod).orElse(now), now));
    }

    private static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(reason.getBytes(UTF_8));
        }
    }
}
