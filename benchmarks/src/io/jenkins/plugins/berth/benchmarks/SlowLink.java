package io.jenkins.plugins.berth.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Relays connections on loopback, delays each direction by half a round trip, and counts the bytes. */
final class SlowLink implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong bytes = new AtomicLong();
    private final Duration delay;

    SlowLink(int port, Duration roundTrip) throws IOException {
        delay = roundTrip.dividedBy(2);
        threads.execute(() -> accept(port));
    }

    int port() {
        return listener.getLocalPort();
    }

    long bytes() {
        return bytes.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }

    private void accept(int port) {
        try {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(InetAddress.getLoopbackAddress(), port);
                threads.execute(() -> relay(near, far));
                threads.execute(() -> relay(far, near));
            }
        } catch (IOException closed) {
            // The measurement is over.
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed write shows in the reading.
    private void relay(Socket from, Socket to) {
        ScheduledExecutorService later = Executors.newSingleThreadScheduledExecutor();
        try {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[256 * 1024];
            InputStream in = from.getInputStream();
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                byte[] piece = Arrays.copyOf(buffer, count);
                bytes.addAndGet(count);
                later.schedule(() -> write(to, piece), delay.toNanos(), TimeUnit.NANOSECONDS);
            }
        } catch (IOException closed) {
            // One end has left.
        }
        later.schedule(() -> hangUp(to), delay.toNanos(), TimeUnit.NANOSECONDS);
        later.shutdown();
    }

    private static void write(Socket to, byte[] piece) {
        try {
            to.getOutputStream().write(piece);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void hangUp(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
