package io.jenkins.plugins.berth.cli.operator.internal.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.ServerWebSocket;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Passes a playbook's request on to the API server, with the operator's credentials in place of the run's token. */
public final class Upstream {
    private static final Set<String> NOT_PASSED_ON = Set.of(
            "authorization",
            "accept-encoding",
            "connection",
            "content-length",
            "content-type",
            "expect",
            "host",
            "keep-alive",
            "te",
            "transfer-encoding",
            "upgrade");
    private static final List<String> PASSED_BACK =
            List.of("Content-Type", "Warning", "Retry-After", "Location", "ETag");

    private final HttpClient http;
    private final String server;

    public Upstream(KubernetesClient client) {
        // Only the playbook knows which of its writes are safe to repeat.
        RequestConfig once = new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                .withRequestRetryBackoffLimit(0)
                .build();
        http = client.getHttpClient().newBuilder().tag(once).build();
        server = client.getMasterUrl().toString().replaceFirst("/$", "");
    }

    HttpResponse<byte[]> get(String path) throws InterruptedException, ExecutionException {
        HttpRequest request = http.newHttpRequestBuilder()
                .uri(server + path)
                .header("Accept", "application/json")
                .build();
        return http.sendAsync(request, byte[].class).get();
    }

    public HttpResponse<byte[]> send(HttpServerRequest request, byte[] body)
            throws InterruptedException, ExecutionException {
        return http.sendAsync(copyOf(request, body), byte[].class).get();
    }

    public static void answer(HttpServerResponse response, HttpResponse<byte[]> upstream) {
        begin(response, upstream).end(Buffer.buffer(upstream.body() == null ? new byte[0] : upstream.body()));
    }

    /** For answers that may never end: watches and followed logs. Reads no faster than the playbook does. */
    void stream(HttpServerRequest request) throws InterruptedException, ExecutionException {
        HttpServerResponse response = request.response().setChunked(true);
        HttpResponse<AsyncBody> upstream = http.consumeBytes(copyOf(request, new byte[0]), (chunks, body) -> {
                    Buffer all = Buffer.buffer();
                    chunks.forEach(chunk -> all.appendBytes(bytes(chunk)));
                    response.write(all).onSuccess(written -> body.consume()).onFailure(gone -> body.cancel());
                })
                .get();
        AsyncBody body = upstream.body();
        begin(response, upstream).closeHandler(closed -> body.cancel()).write(Buffer.buffer());
        CompletableFuture<?> unused = body.done().whenComplete((done, failure) -> {
            if (failure == null) {
                response.end();
            } else {
                response.reset();
            }
        });
        body.consume();
    }

    /** For exec, attach and port-forward. The playbook's side is accepted only once the API server has agreed. */
    void relayWebSocket(HttpServerRequest request) throws InterruptedException, ExecutionException {
        CompletableFuture<ServerWebSocket> near = new CompletableFuture<>();
        // The API server refuses a watch whose handshake names no origin.
        WebSocket.Builder far = http.newWebSocketBuilder()
                .uri(URI.create(server + request.uri()))
                .header("Origin", server);
        String protocol = request.getHeader("Sec-WebSocket-Protocol");
        if (protocol != null) {
            far.subprotocol(protocol.split(",")[0].strip());
        }
        WebSocket upstream = far.buildAsync(new WebSocketRelay(near)).get();
        request.toWebSocket()
                .onSuccess(socket -> {
                    new WebSocketInput(socket, upstream).start();
                    near.complete(socket);
                })
                .onFailure(failure -> upstream.sendClose(WebSocketRelay.NORMAL_CLOSURE, ""));
    }

    static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    private HttpRequest copyOf(HttpServerRequest request, byte[] body) {
        HttpRequest.Builder copy = http.newHttpRequestBuilder().uri(server + request.uri());
        MultiMap headers = request.headers();
        headers.forEach((name, value) -> {
            if (!NOT_PASSED_ON.contains(name.toLowerCase(Locale.ROOT))) {
                copy.header(name, value);
            }
        });
        String type = headers.contains("Content-Type") ? headers.get("Content-Type") : "application/json";
        String method = request.method().name();
        // Any other method needs a body, if only an empty one: fabric8's client sends a request without one as a GET.
        if (method.equals("GET")) {
            return copy.build();
        }
        // A stream cannot be sent again after a token refresh, so it is kept for bodies that are not text.
        return type.contains("protobuf") || type.contains("cbor")
                ? copy.method(method, type, new ByteArrayInputStream(body), body.length)
                        .build()
                : copy.method(method, type, new String(body, UTF_8)).build();
    }

    private static HttpServerResponse begin(HttpServerResponse response, HttpResponse<?> upstream) {
        PASSED_BACK.forEach(name ->
                upstream.headers(name).forEach(value -> response.headers().add(name, value)));
        return response.setStatusCode(upstream.code());
    }
}
