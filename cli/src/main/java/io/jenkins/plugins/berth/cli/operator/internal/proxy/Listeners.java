package io.jenkins.plugins.berth.cli.operator.internal.proxy;

import io.jenkins.plugins.berth.cli.LoopbackCertificates;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Causes;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.concurrent.ExecutionException;

/** The operator's HTTP servers. Their handlers run on one event loop and must not block it. */
public final class Listeners implements AutoCloseable {
    private static final int MAX_REQUEST_LINE = 65_536;

    /** {@code k8s_cp} sends a mebibyte at a time, and a role may write a whole file to a command's input at once. */
    private static final int MAX_WEBSOCKET_MESSAGE = 32 << 20;

    private final String authorityPem;
    private final PemKeyCertOptions identity;
    private final Vertx vertx = Vertx.vertx(new VertxOptions()
            .setEventLoopPoolSize(1)
            .setUseDaemonThread(true)
            .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));

    public Listeners(Instant now) {
        try {
            LoopbackCertificates certificates = LoopbackCertificates.issue(now);
            authorityPem = certificates.authorityPem();
            identity = new PemKeyCertOptions()
                    .setCertValue(Buffer.buffer(certificates.certificatePem()))
                    .setKeyValue(Buffer.buffer(certificates.keyPem()));
        } catch (GeneralSecurityException | IOException e) {
            throw new BerthException("cannot make a certificate for the proxy: " + e.getMessage(), e);
        }
    }

    /** What clients of the TLS servers must trust. */
    public String authorityPem() {
        return authorityPem;
    }

    public HttpServer plain(String what, InetSocketAddress address, Handler<HttpServerRequest> handler) {
        return listen(what, address, new HttpServerOptions(), handler);
    }

    public HttpServer tls(String what, InetSocketAddress address, Handler<HttpServerRequest> handler) {
        HttpServerOptions options = new HttpServerOptions()
                .setSsl(true)
                .setMaxWebSocketFrameSize(MAX_WEBSOCKET_MESSAGE)
                .setMaxWebSocketMessageSize(MAX_WEBSOCKET_MESSAGE)
                .setKeyCertOptions(identity)
                .addWebSocketSubProtocol("v5.channel.k8s.io")
                .addWebSocketSubProtocol("v4.channel.k8s.io")
                .addWebSocketSubProtocol("SPDY/3.1+portforward.k8s.io");
        return listen(what, address, options, handler);
    }

    /** The request's body. One that grows past the limit ends the connection. */
    public static Future<Buffer> body(HttpServerRequest request, int maxBytes) {
        Buffer body = Buffer.buffer();
        request.handler(chunk -> {
            if (body.appendBuffer(chunk).length() > maxBytes) {
                request.handler(null);
                request.response().setStatusCode(413).end().onComplete(sent -> request.connection()
                        .close());
            }
        });
        return request.end()
                .compose(ended ->
                        body.length() > maxBytes ? Future.failedFuture("too large") : Future.succeededFuture(body));
    }

    @Override
    public void close() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }

    private HttpServer listen(
            String what, InetSocketAddress address, HttpServerOptions options, Handler<HttpServerRequest> handler) {
        options.setMaxInitialLineLength(MAX_REQUEST_LINE).setHandle100ContinueAutomatically(true);
        try {
            return vertx.createHttpServer(options)
                    .requestHandler(handler)
                    // Callers that hang up or speak no TLS are not the operator's failures.
                    .exceptionHandler(connectionFault -> {})
                    .listen(address.getPort(), address.getHostString())
                    .toCompletionStage()
                    .toCompletableFuture()
                    .get();
        } catch (ExecutionException e) {
            throw new BerthException(
                    "cannot serve " + what + " on " + address.getHostString() + ":" + address.getPort() + ": "
                            + Causes.describe(e),
                    e);
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
    }
}
