package io.jenkins.plugins.berth.cli.operator.internal.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.http.WebSocket;
import io.vertx.core.http.ServerWebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Hands a playbook's WebSocket messages to the API server. The client takes one message at a time and tells of its
 * departure only through the size of its queue, so the playbook's side is paused until that is empty.
 */
final class WebSocketInput {
    private static final int ABNORMAL_CLOSURE = 1006;
    private static final int INTERNAL_ERROR = 1011;
    private static final Executor SOON = CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS);

    private final ServerWebSocket playbook;
    private final WebSocket upstream;

    WebSocketInput(ServerWebSocket playbook, WebSocket upstream) {
        this.playbook = playbook;
        this.upstream = upstream;
    }

    void start() {
        playbook.binaryMessageHandler(message -> send(ByteBuffer.wrap(message.getBytes())))
                .textMessageHandler(text -> send(UTF_8.encode(text)))
                .exceptionHandler(failure -> playbook.close((short) INTERNAL_ERROR))
                // A proper goodbye waits in line behind the messages; the connection may close long before its turn.
                .endHandler(ended -> finish())
                .closeHandler(closed -> {
                    Short status = playbook.closeStatusCode();
                    if (status == null || status == ABNORMAL_CLOSURE) {
                        finish();
                    }
                });
    }

    private void send(ByteBuffer message) {
        playbook.pause();
        if (upstream.send(message)) {
            whenSent(playbook::resume);
        } else {
            playbook.close((short) INTERNAL_ERROR, "the API server takes no more input");
        }
    }

    private void finish() {
        whenSent(() -> upstream.sendClose(WebSocketRelay.NORMAL_CLOSURE, ""));
    }

    private void whenSent(Runnable next) {
        if (upstream.queueSize() == 0) {
            next.run();
        } else {
            SOON.execute(() -> whenSent(next));
        }
    }
}
