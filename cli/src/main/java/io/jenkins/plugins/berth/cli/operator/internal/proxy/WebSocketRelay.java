package io.jenkins.plugins.berth.cli.operator.internal.proxy;

import io.fabric8.kubernetes.client.http.WebSocket;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ServerWebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Hands the API server's WebSocket messages to a playbook, asking for the next when the last has been written. */
final class WebSocketRelay implements WebSocket.Listener {
    static final int NORMAL_CLOSURE = 1000;

    private final Future<ServerWebSocket> playbook;

    WebSocketRelay(CompletableFuture<ServerWebSocket> playbook) {
        this.playbook = Future.fromCompletionStage(playbook);
    }

    @Override
    public void onMessage(WebSocket upstream, String text) {
        pass(upstream, socket -> socket.writeTextMessage(text));
    }

    @Override
    public void onMessage(WebSocket upstream, ByteBuffer bytes) {
        Buffer message = Buffer.buffer(Upstream.bytes(bytes));
        pass(upstream, socket -> socket.writeBinaryMessage(message));
    }

    @Override
    public void onClose(WebSocket upstream, int code, String reason) {
        playbook.onSuccess(ServerWebSocket::close);
    }

    @Override
    public void onError(WebSocket upstream, Throwable error) {
        playbook.onSuccess(ServerWebSocket::close);
    }

    private void pass(WebSocket upstream, Function<ServerWebSocket, Future<Void>> write) {
        playbook.compose(write).onComplete(written -> upstream.request());
    }
}
