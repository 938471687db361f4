package io.jenkins.plugins.berth.testing;

import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import javax.net.SocketFactory;

/**
 * Stands on loopback between a client and a test cluster's API server, and misbehaves on request. Writes are numbered
 * from 1. Dry runs and Lease renewals are not counted among them, so the numbers do not depend on timing.
 */
public final class FaultyProxy implements AutoCloseable {
    /** A request as the proxy saw it; the target is the path with its query. */
    public record Call(String method, String target, int bodyBytes) {
        public boolean isWrite() {
            return !method.equals("GET") && !target.contains("dryRun=") && !isLeaseRenewal();
        }

        public boolean isLeaseRenewal() {
            return method.equals("PATCH") && target.contains("/leases/") && !target.contains("dryRun=");
        }

        public boolean isWatch() {
            return target.contains("watch=true");
        }
    }

    /** What becomes of one request. */
    sealed interface Fate {
        record Pass() implements Fate {}

        record Drop() implements Fate {}

        record LoseAnswer(Runnable afterwards) implements Fate {}

        record Hang(String answerSoFar) implements Fate {}

        record Answer(int status, String body) implements Fate {}
    }

    private record Fault(Predicate<Call> applies, AtomicInteger left, Fate fate) {}

    private final TestCluster cluster;
    private final SocketFactory upstream;
    private final ServerSocket listener;
    private final Set<ProxiedConnection> connections = ConcurrentHashMap.newKeySet();
    private final List<Call> calls = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();
    private volatile BiConsumer<String, byte[]> recorder = (head, body) -> {};
    private final AtomicInteger accepted = new AtomicInteger();
    private int writes;
    private int cutBefore;
    private int cutAfter;
    private int pauseBefore;
    private boolean refusing;
    private boolean cut;
    private boolean paused;

    private FaultyProxy(TestCluster cluster) throws IOException, GeneralSecurityException {
        this.cluster = cluster;
        upstream = SSLUtils.sslContext(cluster.client().getConfiguration()).getSocketFactory();
        listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    }

    public static FaultyProxy to(TestCluster cluster) {
        try {
            FaultyProxy proxy = new FaultyProxy(cluster);
            ProxiedConnection.inBackground(proxy::accept);
            return proxy;
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("cannot start the proxy", e);
        }
    }

    public String server() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** The administrator's, through the proxy. A client that has been cut off gives up after {@code retryFor}. */
    public Connection.Builder connection() {
        return Connection.server(server()).token(cluster.token());
    }

    /** Every request so far, including those that were not passed on. */
    public synchronized List<Call> calls() {
        return List.copyOf(calls);
    }

    /** Shows each request from now on to the receiver: its first line and headers, and its body. */
    public void record(BiConsumer<String, byte[]> receiver) {
        recorder = receiver;
    }

    void heard(String head, byte[] body) {
        recorder.accept(head, body);
    }

    /** How many connections clients have opened. */
    public int accepted() {
        return accepted.get();
    }

    public List<Call> writes() {
        return calls().stream().filter(Call::isWrite).toList();
    }

    /** That write does not reach the server, and neither does anything after it: as if the client had died. */
    public synchronized void cutBeforeWrite(int number) {
        cutBefore = number;
    }

    /** That write happens, but its answer is lost, and nothing after it reaches the server. */
    public synchronized void cutAfterWrite(int number) {
        cutAfter = number;
    }

    public synchronized void cut() {
        refusing = true;
        cut = true;
        dropConnections();
    }

    public synchronized boolean isCut() {
        return cut;
    }

    /** Holds every new request until {@link #restore}. */
    public synchronized void pause() {
        paused = true;
    }

    public synchronized void pauseBeforeWrite(int number) {
        pauseBefore = number;
    }

    public synchronized boolean isPaused() {
        return paused;
    }

    /** Ends a cut or a pause; requests that were held go on to the server. */
    public synchronized void restore() {
        refusing = false;
        cut = false;
        paused = false;
        notifyAll();
    }

    /** Breaks the open connections, such as watches. New ones work. */
    public void dropConnections() {
        connections.forEach(ProxiedConnection::close);
    }

    /** Answers the next matching requests with a Status of that code, without passing them on. */
    public void answer(int status, int times, Predicate<Call> which) {
        String body = "{\"kind\":\"Status\",\"code\":" + status + ",\"message\":\"the proxy answered " + status + "\"}";
        answer(status, body, times, which);
    }

    public void answer(int status, String body, int times, Predicate<Call> which) {
        add(new Fate.Answer(status, body), times, which);
    }

    /** Breaks the connection instead of passing on the next matching requests. */
    public void drop(int times, Predicate<Call> which) {
        add(new Fate.Drop(), times, which);
    }

    /** Neither passes on nor answers the next matching requests, and keeps their connections open. */
    public void stall(int times, Predicate<Call> which) {
        add(new Fate.Hang(""), times, which);
    }

    /** Begins an answer to the next matching requests, of which nothing more ever comes. */
    public void mute(int times, Predicate<Call> which) {
        add(new Fate.Hang("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"), times, which);
    }

    /** Passes on the next matching requests, and breaks the connection when the server answers. */
    public void loseAnswer(int times, Predicate<Call> which) {
        add(new Fate.LoseAnswer(() -> {}), times, which);
    }

    @Override
    public void close() {
        synchronized (this) {
            cut();
            paused = false;
            notifyAll();
        }
        ProxiedConnection.closeQuietly(listener);
    }

    synchronized Fate decide(Call call) throws InterruptedException {
        calls.add(call);
        int number = call.isWrite() && !refusing ? ++writes : -1;
        paused |= number == pauseBefore;
        while (paused) {
            wait();
        }
        if (number == cutBefore) {
            cut();
        }
        if (refusing) {
            return new Fate.Drop();
        }
        if (number == cutAfter) {
            refusing = true;
            return new Fate.LoseAnswer(this::cut);
        }
        return faults.stream()
                .filter(fault -> fault.applies().test(call) && fault.left().getAndDecrement() > 0)
                .map(Fault::fate)
                .findFirst()
                .orElse(new Fate.Pass());
    }

    Socket connectToServer() throws IOException {
        URI server = URI.create(cluster.server());
        return upstream.createSocket(server.getHost(), server.getPort());
    }

    private synchronized void add(Fate fate, int times, Predicate<Call> which) {
        faults.add(new Fault(which, new AtomicInteger(times), fate));
    }

    private void accept() {
        try {
            while (true) {
                ProxiedConnection connection = new ProxiedConnection(this, listener.accept());
                accepted.incrementAndGet();
                connections.add(connection);
                ProxiedConnection.inBackground(() -> {
                    connection.serve();
                    connections.remove(connection);
                });
            }
        } catch (IOException e) {
            // The proxy was closed.
        }
    }
}
