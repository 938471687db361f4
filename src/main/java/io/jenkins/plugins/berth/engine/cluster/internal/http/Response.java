package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** An answer whose body is read as it arrives. Reading can be interrupted, and gives up after a silence. */
public final class Response extends InputStream {
    /** A piece of the body, or its end. */
    record Chunk(List<ByteBuffer> buffers, boolean last, @Nullable Throwable failure) {}

    private static final int BUFFER_SIZE = 16 * 1024;

    private final HttpResponse<AsyncBody> head;
    private final BlockingQueue<Chunk> chunks;
    private final Duration silence;
    private final Deque<ByteBuffer> unread = new ArrayDeque<>();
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

    /** For a request that allowed compression. */
    InputStream decompressed() throws IOException {
        return headers("Content-Encoding").contains("gzip") ? new GZIPInputStream(this, BUFFER_SIZE) : this;
    }

    /** Passes on each line, without its end, until the body ends. */
    public void forEachLine(Consumer<byte[]> consumer) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] buffer = new byte[BUFFER_SIZE];
        for (int count = read(buffer); count >= 0; count = read(buffer)) {
            int start = 0;
            for (int i = 0; i < count; i++) {
                if (buffer[i] == '\n') {
                    line.write(buffer, start, i - start);
                    consumer.accept(line.toByteArray());
                    line.reset();
                    start = i + 1;
                }
            }
            line.write(buffer, start, count - start);
        }
        if (line.size() > 0) {
            consumer.accept(line.toByteArray());
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        while (unread.isEmpty() && length > 0) {
            if (ended) {
                return -1;
            }
            receive();
        }
        int count = 0;
        while (!unread.isEmpty() && count < length) {
            ByteBuffer first = unread.getFirst();
            int part = Math.min(length - count, first.remaining());
            first.get(into, offset + count, part);
            count += part;
            unread.removeIf(buffer -> !buffer.hasRemaining());
        }
        return count;
    }

    private void receive() throws IOException {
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
        chunk.buffers().stream().filter(ByteBuffer::hasRemaining).forEach(unread::add);
    }

    @Override
    public void close() {
        if (!ended) {
            head.body().cancel();
        }
    }
}
