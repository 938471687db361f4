package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.jenkins.plugins.berth.engine.internal.network.HttpClient;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the client of a closed cluster for a short while, so that the next step of a build needs no new handshake. A
 * client has one user at a time, and passes only to one whose key is the same.
 */
final class ParkedClients {
    private static final Map<String, Parked> PARKED = new ConcurrentHashMap<>();
    private static final ScheduledThreadPoolExecutor TIMER = timer();

    private ParkedClients() {}

    static Optional<HttpClient> take(String key) {
        return Optional.ofNullable(PARKED.remove(key)).map(parked -> parked.client);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for it.
    static void park(String key, HttpClient client) {
        Parked parked = new Parked(client);
        if (PARKED.putIfAbsent(key, parked) == null) {
            TIMER.schedule(() -> drop(key, parked), HttpClient.IDLE_SECONDS, TimeUnit.SECONDS);
        } else {
            client.closeIdleConnections();
        }
    }

    private static void drop(String key, Parked parked) {
        if (PARKED.remove(key, parked)) {
            parked.client.closeIdleConnections();
        }
    }

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer =
                new ScheduledThreadPoolExecutor(1, work -> DaemonThreads.unstarted("parked connections", work));
        timer.setKeepAliveTime(HttpClient.IDLE_SECONDS, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }

    /** Equal only to itself, so that the timer of an earlier stay does not end a later one. */
    private static final class Parked {
        private final HttpClient client;

        Parked(HttpClient client) {
            this.client = client;
        }
    }
}
