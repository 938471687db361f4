package io.jenkins.plugins.berth.engine.cluster.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ConnectionSettings;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ResolvedContext;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.UserCredentials;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Sends a request once, with the user's credentials. */
public final class Transport implements AutoCloseable {
    private record ServerTime(String date, long receivedNanos) {}

    private static final int WINDING_UP_SECONDS = 10;

    private final URI server;
    private final UserCredentials credentials;
    private final Map<String, List<String>> impersonation;
    private final HttpClient http;
    private volatile boolean reached;
    private volatile boolean closed;
    private volatile @Nullable ServerTime serverTime;

    public Transport(ConnectionSettings connection, ResolvedContext profile) {
        server = profile.server();
        credentials = new UserCredentials(connection, profile);
        impersonation = impersonationOf(profile.user().settings());
        http = HttpClients.open(connection, profile, credentials.current());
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

    /** Waits at most {@code timeout} for the answer to begin, and {@code silence} for each part of its body. */
    Response send(Request request, Duration timeout, Duration silence) throws IOException {
        UserCredentials.Issued used = credentials.current();
        Response response = send(request, used, timeout, silence);
        if (response.code() == 401 && credentials.replace(used)) {
            response.close();
            return send(request, credentials.current(), timeout, silence);
        }
        return response;
    }

    private Response send(Request request, UserCredentials.Issued identity, Duration timeout, Duration silence)
            throws IOException {
        BlockingQueue<Response.Chunk> chunks = new LinkedBlockingQueue<>();
        CompletableFuture<HttpResponse<AsyncBody>> pending = start(build(request, identity), chunks);
        try {
            HttpResponse<AsyncBody> head = pending.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            reached = true;
            head.headers("Date").forEach(date -> serverTime = new ServerTime(date, System.nanoTime()));
            return new Response(head, chunks, silence);
        } catch (InterruptedException e) {
            pending.cancel(true);
            throw CancelledException.after(e);
        } catch (TimeoutException e) {
            pending.cancel(true);
            throw new SocketTimeoutException("no answer within " + Deadline.after(timeout));
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        }
    }

    private CompletableFuture<HttpResponse<AsyncBody>> start(
            HttpRequest request, BlockingQueue<Response.Chunk> chunks) {
        if (closed) {
            throw new CancelledException("the connection to the cluster has been closed");
        }
        try {
            return http.consumeBytes(request, (buffers, body) -> chunks.add(new Response.Chunk(buffers, false, null)));
        } catch (IllegalArgumentException e) {
            // Its message would quote the header.
            throw new BerthException("a user or group to impersonate has a character that HTTP does not allow");
        }
    }

    private HttpRequest build(Request request, UserCredentials.Issued identity) {
        HttpRequest.Builder builder = http.newHttpRequestBuilder().uri(URI.create(server + request.target()));
        request.headers().forEach(builder::header);
        impersonation.forEach((name, values) -> values.forEach(value -> builder.header(name, value)));
        if (!identity.authorization().isEmpty()) {
            builder.header("Authorization", identity.authorization());
        }
        if (request.isWrite()) {
            byte[] body = request.body().getBytes(UTF_8);
            builder.method(request.method(), request.contentType(), new OneShotBody(body), body.length);
        }
        return builder.build();
    }

    private static Map<String, List<String>> impersonationOf(Map<String, Object> user) {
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
    public void close() {
        closed = true;
        // Java 17's client prints stack traces if it is shut down while it winds up an abandoned watch.
        CompletableFuture.delayedExecutor(WINDING_UP_SECONDS, TimeUnit.SECONDS, Runnable::run)
                .execute(http::close);
    }
}
