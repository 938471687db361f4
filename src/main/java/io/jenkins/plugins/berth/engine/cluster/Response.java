package io.jenkins.plugins.berth.engine.cluster;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An answer whose body is read as it arrives. Reading can be interrupted, and gives up after a silence. */
final class Response implements AutoCloseable {
    /** A piece of the body, or its end. */
    record Chunk(List<ByteBuffer> buffers, boolean last, @Nullable Throwable failure) {}

    private final HttpResponse<AsyncBody> head;
    private final BlockingQueue<Chunk> chunks;
    private final Duration silence;
    private boolean ended;

    @SuppressWarnings("FutureReturnValueIgnored")
    Response(HttpResponse<AsyncBody> head, BlockingQueue<Chunk> chunks, Duration silence) {
        this.head = head;
        this.chunks = chunks;
        this.silence = silence;
        head.body().done().whenComplete((done, failure) -> chunks.add(new Chunk(List.of(), true, failure)));
    }

    int code() {
        return head.code();
    }

    List<String> headers(String name) {
        return head.headers(name);
    }

    byte[] readAll() throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        while (!ended) {
            all.writeBytes(read());
        }
        return all.toByteArray();
    }

    /** Passes on each line, without its end, until the body ends. */
    void forEachLine(Consumer<byte[]> consumer) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (!ended) {
            byte[] piece = read();
            int start = 0;
            for (int i = 0; i < piece.length; i++) {
                if (piece[i] == '\n') {
                    line.write(piece, start, i - start);
                    consumer.accept(line.toByteArray());
                    line.reset();
                    start = i + 1;
                }
            }
            line.write(piece, start, piece.length - start);
        }
        if (line.size() > 0) {
            consumer.accept(line.toByteArray());
        }
    }

    private byte[] read() throws IOException {
        head.body().consume();
        Chunk chunk;
        try {
            chunk = chunks.poll(silence.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
        if (chunk == null) {
            throw new IOException("the answer stopped coming");
        }
        if (chunk.failure() != null) {
            throw new IOException("the connection was lost", chunk.failure());
        }
        ended = chunk.last();
        ByteBuffer joined = ByteBuffer.allocate(
                chunk.buffers().stream().mapToInt(ByteBuffer::remaining).sum());
        chunk.buffers().forEach(joined::put);
        return joined.array();
    }

    @Override
    public void close() {
        if (!ended) {
            head.body().cancel();
        }
    }
}
