package io.jenkins.plugins.berth.cli.operator.internal.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.cli.operator.internal.cache.Causes;
import io.jenkins.plugins.berth.cli.operator.internal.cache.RunGrant;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Json;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;

/**
 * The playbooks' door to the API server: on loopback, and open only to the token of a run in progress. It speaks TLS
 * because Go clients such as kubectl send no token otherwise.
 */
public final class ApiProxy {
    /** A run's way in, good until it is closed. */
    public record Pass(String kubeconfig, Runnable revoke) implements AutoCloseable {
        @Override
        public void close() {
            revoke.run();
        }
    }

    private static final String HOST = "127.0.0.1";
    private static final int MAX_BODY_BYTES = 8 << 20;
    private static final int TOKEN_BYTES = 32;

    private final Map<String, RunGrant> grants = new ConcurrentHashMap<>();
    private final SecureRandom random = new SecureRandom();
    private final ProxyRules rules;
    private final Executor threads;
    private final String authority;
    private final int port;

    public ApiProxy(Listeners listeners, int port, ProxyRules rules, Executor threads) {
        this.rules = rules;
        this.threads = threads;
        authority = Base64.getEncoder().encodeToString(listeners.authorityPem().getBytes(UTF_8));
        HttpServer server = listeners.tls("the proxy", InetSocketAddress.createUnresolved(HOST, port), this::receive);
        this.port = server.actualPort();
    }

    public String url() {
        return "https://" + HOST + ":" + port;
    }

    public Pass admit(RunGrant grant) {
        byte[] secret = new byte[TOKEN_BYTES];
        random.nextBytes(secret);
        String token = Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
        grants.put("Bearer " + token, grant);
        Map<String, Object> context = Map.of(
                "cluster",
                "proxy",
                "user",
                "run",
                "namespace",
                grant.owner().key().namespace());
        String kubeconfig = Json.write(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Config",
                "current-context",
                "run",
                "contexts",
                List.of(Map.of("name", "run", "context", context)),
                "users",
                List.of(Map.of("name", "run", "user", Map.of("token", token))),
                "clusters",
                List.of(Map.of(
                        "name",
                        "proxy",
                        "cluster",
                        Map.of("server", url(), "certificate-authority-data", authority)))));
        return new Pass(kubeconfig, () -> grants.remove("Bearer " + token));
    }

    /** A server whose socket has closed tells nobody, so somebody has to knock. */
    public void checkAlive() {
        try {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
        } catch (IOException e) {
            throw new BerthException("the proxy on port " + port + " has died: " + e.getMessage(), e);
        }
    }

    private void receive(HttpServerRequest request) {
        RunGrant grant = grants.get(String.valueOf(request.getHeader("Authorization")));
        if (grant == null) {
            refuse(request, 401, "Unauthorized", "this proxy serves only the operator's running playbooks");
        } else if (!request.uri().startsWith("/")) {
            refuse(request, 400, "BadRequest", "this proxy leads only to the operator's API server");
        } else if (request.headers().contains("Upgrade")) {
            // Left unread, as the handshake needs it.
            request.pause();
            threads.execute(() -> serve(grant, request, new byte[0]));
        } else {
            Listeners.body(request, MAX_BODY_BYTES)
                    .onSuccess(body -> threads.execute(() -> serve(grant, request, body.getBytes())));
        }
    }

    private void serve(RunGrant grant, HttpServerRequest request, byte[] body) {
        try {
            rules.serve(grant, request, body);
        } catch (BerthException e) {
            refuse(request, 400, "BadRequest", e.getMessage());
        } catch (ExecutionException | RuntimeException e) {
            refuse(request, 502, "ServiceUnavailable", "the API server: " + Causes.describe(e));
        } catch (InterruptedException stopping) {
            request.response().reset();
        }
    }

    static void refuse(HttpServerRequest request, int code, String reason, String message) {
        Map<String, Object> status = Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Status",
                "status",
                "Failure",
                "code",
                code,
                "reason",
                reason,
                "message",
                message);
        request.response()
                .setStatusCode(code)
                .putHeader("Content-Type", "application/json")
                .end(Json.write(status));
    }
}
