package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Change;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.internal.network.HttpAnswer;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Follows one query on its own thread until interrupted, resuming where each stream ended. */
public final class WatchStream implements Runnable {
    public sealed interface News {}

    public record Changed(Change change) implements News {}

    /** The server could not say what was missed, so here is everything. */
    public record Relisted(Query query, List<Map<String, Object>> objects) implements News {}

    public record Failed(RuntimeException cause) implements News {}

    /** Short, as a dead connection shows only when the end of its stream fails to come. */
    private static final Duration STREAM_LENGTH = Duration.ofSeconds(15);

    private final QueryRequests listing;
    private final Consumer<News> receiver;
    private String resourceVersion;
    private boolean expired;
    private int fruitlessStreams;

    public WatchStream(QueryRequests listing, String resourceVersion, Consumer<News> receiver) {
        this.listing = listing;
        this.resourceVersion = resourceVersion;
        this.receiver = receiver;
    }

    @Override
    public void run() {
        try {
            while (true) {
                if (expired) {
                    relist();
                }
                Deadline proven = Deadline.after(STREAM_LENGTH.dividedBy(2));
                follow();
                if (proven.hasPassed()) {
                    fruitlessStreams = 0;
                } else if (++fruitlessStreams > 1) {
                    DaemonThreads.sleep(RetryingCalls.pauseAfter(fruitlessStreams - 1));
                }
            }
        } catch (RuntimeException e) {
            receiver.accept(new Failed(e));
        }
    }

    private void relist() {
        QueryRequests.Snapshot snapshot = listing.snapshot();
        resourceVersion = snapshot.resourceVersion();
        expired = false;
        receiver.accept(new Relisted(listing.query(), snapshot.objects()));
    }

    private void follow() {
        try (HttpAnswer stream = listing.watchFrom(resourceVersion, STREAM_LENGTH)) {
            stream.forEachLine(line -> accept(JsonAnswers.read(line)));
        } catch (SocketTimeoutException e) {
            listing.calls().transport().closeIdleConnections();
        } catch (IOException | JsonAnswers.MalformedException e) {
            // The stream broke off; the next one starts after the last whole event.
        } catch (ApiException e) {
            if (e.code() != 410) {
                throw e;
            }
            expired = true;
        }
    }

    private void accept(Map<String, Object> event) {
        String type = Tree.of(event, "type").string();
        if (type.equals("ERROR")) {
            expired = true;
            return;
        }
        Map<String, Object> object = Tree.of(event, "object").map();
        resourceVersion = Tree.of(object, "metadata", "resourceVersion").string();
        fruitlessStreams = 0;
        if (!type.equals("BOOKMARK")) {
            receiver.accept(new Changed(new Change(Change.Type.valueOf(type), listing.query(), listing.typed(object))));
        }
    }
}
