package io.jenkins.plugins.berth.engine.internal.network;

import io.jenkins.plugins.berth.engine.CancelledException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.Headers;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** An answer whose body is read as it arrives. Reading can be interrupted, and gives up after a silence. */
public final class HttpAnswer extends InputStream {
    /** A piece of the body, or its end. */
    private record Chunk(ByteArrayInputStream bytes, boolean last, @Nullable IOException failure) {
        static Chunk end(@Nullable IOException failure) {
            return new Chunk(new ByteArrayInputStream(new byte[0]), true, failure);
        }
    }

    private static final int BUFFER_SIZE = 16 * 1024;
    private static final int CHUNKS_AHEAD = 32;

    private final Call call;
    private final int code;
    private final Headers headers;
    private final BlockingQueue<Chunk> chunks = new ArrayBlockingQueue<>(CHUNKS_AHEAD);
    private Chunk current = new Chunk(new ByteArrayInputStream(new byte[0]), false, null);
    private Duration silence;
    private @Nullable Long endNanos;

    private HttpAnswer(Call call, Response response, Duration silence) {
        this.call = call;
        this.silence = silence;
        code = response.code();
        headers = response.headers();
    }

    /** A socket cannot be interrupted, so one of OkHttp's threads does the reading. */
    static HttpAnswer to(Call call, Duration timeout) throws IOException {
        CompletableFuture<HttpAnswer> begun = new CompletableFuture<>();
        call.enqueue(new Callback() {
            @Override
            public void onFailure(Call failed, IOException cause) {
                begun.completeExceptionally(cause);
            }

            @Override
            public void onResponse(Call answered, Response response) {
                HttpAnswer answer = new HttpAnswer(call, response, timeout);
                begun.complete(answer);
                answer.pump(response);
            }
        });
        try {
            return begun.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            call.cancel();
            throw CancelledException.after(e);
        } catch (TimeoutException e) {
            call.cancel();
            throw new SocketTimeoutException(
                    "no answer within " + Math.max(1, Math.round(timeout.toMillis() / 1000.0)) + "s");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        }
    }

    public int code() {
        return code;
    }

    public List<String> headers(String name) {
        return headers.values(name);
    }

    /** What {@code Retry-After} asks for, if it is a number of seconds. */
    public Duration requestedPause() {
        return headers("Retry-After").stream()
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .findFirst()
                .orElse(Duration.ZERO);
    }

    /** How long the body may pause; at first, as long as the answer might take to begin. */
    public HttpAnswer allowingSilence(Duration time) {
        silence = time;
        return this;
    }

    /** Limits the rest of the body, however steadily it trickles. */
    public HttpAnswer endingWithin(Duration time) {
        endNanos = System.nanoTime() + time.toNanos();
        return this;
    }

    /** For a request that allowed compression. */
    public InputStream decompressed() throws IOException {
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
        while (current.bytes().available() == 0 && !current.last() && length > 0) {
            current = next();
        }
        IOException failure = current.failure();
        if (failure != null) {
            throw new IOException("the connection was lost", failure);
        }
        return length == 0 ? 0 : current.bytes().read(into, offset, length);
    }

    @Override
    public void close() {
        if (!current.last()) {
            call.cancel();
        }
    }

    private Chunk next() throws IOException {
        long patience =
                endNanos == null ? silence.toNanos() : Math.min(silence.toNanos(), endNanos - System.nanoTime());
        try {
            Chunk chunk = chunks.poll(patience, TimeUnit.NANOSECONDS);
            if (chunk == null) {
                throw new SocketTimeoutException("the answer stopped coming");
            }
            return chunk;
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
    }

    private void pump(Response response) {
        IOException failure = null;
        try (response) {
            InputStream body = Objects.requireNonNull(response.body()).byteStream();
            byte[] buffer = new byte[BUFFER_SIZE];
            for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
                pass(new Chunk(new ByteArrayInputStream(Arrays.copyOf(buffer, count)), false, null));
            }
        } catch (IOException e) {
            failure = e;
        }
        pass(Chunk.end(failure));
    }

    /** Waits while the reader is behind, unless it has left. */
    private void pass(Chunk chunk) {
        try {
            boolean passed = false;
            while (!passed && !call.isCanceled()) {
                passed = chunks.offer(chunk, 1, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            call.cancel();
            Thread.currentThread().interrupt();
        }
    }
}
