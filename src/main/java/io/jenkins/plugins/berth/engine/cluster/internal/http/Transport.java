package io.jenkins.plugins.berth.engine.cluster.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ConnectionSettings;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ResolvedContext;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.UserCredentials;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.internal.network.HttpAnswer;
import io.jenkins.plugins.berth.engine.internal.network.HttpClient;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends a request once, with the user's credentials. */
public final class Transport implements AutoCloseable {
    private record ServerTime(String date, long receivedNanos) {}

    private final URI server;
    private final UserCredentials credentials;
    private final Map<String, List<String>> impersonation;
    private final ClusterClients clients;
    private volatile boolean reached;
    private volatile boolean closed;
    private volatile @Nullable ServerTime serverTime;

    public Transport(ConnectionSettings connection, ResolvedContext context, ProgramRunner programs) {
        server = context.server();
        credentials = new UserCredentials(connection, context, programs);
        impersonation = impersonationOf(context.user().settings());
        clients = new ClusterClients(connection, context, credentials.current());
    }

    public URI server() {
        return server;
    }

    boolean hasReachedServer() {
        return reached;
    }

    /** The time by the API server's clock, to the second, if it has told it. */
    public Optional<Instant> serverTime() {
        ServerTime last = serverTime;
        try {
            return last == null
                    ? Optional.empty()
                    : Optional.of(Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(last.date()))
                            .plusNanos(System.nanoTime() - last.receivedNanos()));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** Names the proxy, if there is one, for the end of a message. */
    String route() {
        return clients.latest().route();
    }

    void closeIdleConnections() {
        clients.latest().closeIdleConnections();
    }

    /** Waits at most {@code timeout} for the answer to begin, and as long for each part of its body. */
    HttpAnswer send(Request request, Duration timeout) throws IOException {
        UserCredentials.Issued used = credentials.current();
        HttpAnswer answer = send(request, used, timeout);
        if (answer.code() == 401 && credentials.replace(used)) {
            answer.close();
            return send(request, credentials.current(), timeout);
        }
        return answer;
    }

    private HttpAnswer send(Request request, UserCredentials.Issued identity, Duration timeout) throws IOException {
        if (closed) {
            throw new CancelledException("the connection to the cluster has been closed");
        }
        byte[] body = request.isWrite() ? request.body().getBytes(UTF_8) : null;
        HttpClient client = clients.showing(identity);
        HttpAnswer answer;
        try {
            answer =
                    client.send(request.method(), server + request.target(), headers(request, identity), body, timeout);
        } catch (IllegalArgumentException e) {
            // Its message would quote the header.
            throw new BerthException("a user or group to impersonate has a character that HTTP does not allow");
        }
        reached = true;
        answer.headers("Date").forEach(date -> serverTime = new ServerTime(date, System.nanoTime()));
        return answer;
    }

    private Map<String, List<String>> headers(Request request, UserCredentials.Issued identity) {
        Map<String, List<String>> headers = new HashMap<>(impersonation);
        headers.put("User-Agent", List.of("berth"));
        request.headers().forEach((name, value) -> headers.put(name, List.of(value)));
        if (!identity.authorization().isEmpty()) {
            headers.put("Authorization", List.of(identity.authorization()));
        }
        if (request.isWrite()) {
            headers.put("Content-Type", List.of(request.contentType()));
        }
        return headers;
    }

    static Map<String, List<String>> impersonationOf(Map<String, Object> user) {
        Map<String, List<String>> headers = new LinkedHashMap<>();
        Map.of("as", "Impersonate-User", "as-uid", "Impersonate-Uid").forEach((key, header) -> {
            if (!Tree.of(user, key).string().isEmpty()) {
                headers.put(header, List.of(Tree.of(user, key).string()));
            }
        });
        headers.put("Impersonate-Group", Tree.of(user, "as-groups").strings());
        for (String key : Tree.of(user, "as-user-extra").map().keySet()) {
            headers.put(
                    "Impersonate-Extra-" + URLEncoder.encode(key, UTF_8),
                    Tree.of(user, "as-user-extra", key).strings());
        }
        return headers;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            clients.park();
        }
    }
}
