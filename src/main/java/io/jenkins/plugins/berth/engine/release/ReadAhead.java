package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.store.RecordSummary;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionHead;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decodes deployed records from the API server's cache while the server is busy listing every revision's labels. It is
 * only a head start: what it lacks, or has in another version, is fetched afterwards.
 */
final class ReadAhead implements AutoCloseable {
    private final Map<RevisionHead, Revision> found = new ConcurrentHashMap<>();
    private final Optional<Thread> reader;

    ReadAhead(Cluster cluster, Query all, ListRequest request) {
        reader = wantsMostRecords(request)
                ? Optional.of(Parallel.start(
                        () -> read(cluster, all.labelled("status=deployed").cached())))
                : Optional.empty();
    }

    /** Waits until it has read all that it can. */
    Map<RevisionHead, Revision> summaries() {
        try {
            if (reader.isPresent()) {
                reader.get().join();
            }
            return found;
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
    }

    @Override
    public void close() {
        reader.ifPresent(Thread::interrupt);
    }

    private static boolean wantsMostRecords(ListRequest request) {
        return request.filter.isEmpty()
                && request.selector.isBlank()
                && (request.statuses.isEmpty() || request.statuses.contains(RevisionStatus.DEPLOYED))
                && (request.limit == 0 || request.limit >= ReleaseList.WORTH_A_LIST);
    }

    private void read(Cluster cluster, Query deployed) {
        try {
            cluster.forEach(deployed, secret -> RevisionHead.of(secret)
                    .ifPresent(head -> found.put(head, RecordSummary.read(head, secret))));
        } catch (BerthException e) {
            // The ordinary reading meets the same failure, if it matters, and reports it.
        }
    }
}
