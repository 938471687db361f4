package io.jenkins.plugins.berth.engine.release;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import io.jenkins.plugins.berth.engine.release.internal.store.RecordSummary;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionHead;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists releases from their Secrets' labels, and decodes only the records of latest revisions. */
final class ReleaseList {
    // From this many records on, one list is cheaper than a request for each.
    static final int WORTH_A_LIST = 24;
    private static final Comparator<RevisionHead> BY_NAME = Comparator.comparing(
                    (RevisionHead head) -> head.release().name())
            .thenComparing(head -> head.release().namespace())
            .thenComparingInt(RevisionHead::number);

    private final Cluster cluster;
    private final Events events;

    ReleaseList(Cluster cluster, Events events) {
        this.cluster = cluster;
        this.events = events;
    }

    ReleasePage page(ListRequest request) {
        Query all = RevisionStore.ALL.in(request.namespace == null ? "" : request.namespace);
        try (ReadAhead ahead = new ReadAhead(cluster, all, request)) {
            List<RevisionHead> heads = matching(all, request);
            return page(request, heads, wanted -> summaries(all, wanted, ahead.summaries()));
        }
    }

    private static ReleasePage page(
            ListRequest request, List<RevisionHead> heads, Function<List<RevisionHead>, List<Revision>> summaries) {
        heads.sort(request.reverse ? BY_NAME.reversed() : BY_NAME);
        int end =
                request.limit == 0 ? heads.size() : (int) Math.min(heads.size(), (long) request.offset + request.limit);
        int start = Math.min(request.offset, end);
        List<Revision> shown;
        if (request.order == ListRequest.Order.NAME) {
            shown = summaries.apply(heads.subList(start, end));
        } else {
            Comparator<Revision> byDate = Comparator.comparing(Revision::updated);
            shown = summaries.apply(heads).stream()
                    .sorted(request.reverse ? byDate.reversed() : byDate)
                    .skip(start)
                    .limit(end - (long) start)
                    .toList();
        }
        return new ReleasePage(shown, heads.size(), end < heads.size() ? end : null);
    }

    List<Revision> history(ReleaseId release, int max) {
        List<Revision> revisions = new ArrayList<>();
        cluster.forEach(RevisionStore.of(release), secret -> RevisionHead.of(secret)
                .ifPresent(head -> revisions.add(summary(head, secret))));
        if (revisions.isEmpty()) {
            throw new ReleaseNotFoundException(release);
        }
        revisions.sort(Comparator.comparingInt(Revision::number));
        return List.copyOf(revisions.subList(max > 0 ? Math.max(0, revisions.size() - max) : 0, revisions.size()));
    }

    private List<RevisionHead> matching(Query all, ListRequest request) {
        Pattern filter = filter(request.filter);
        boolean everyRevision = request.statuses.equals(Set.of(RevisionStatus.SUPERSEDED));
        Map<Object, RevisionHead> latest = new HashMap<>();
        cluster.forEach(all.metadataOnly(), secret -> RevisionHead.of(secret)
                .ifPresent(head -> latest.merge(
                        everyRevision ? head : head.release(),
                        head,
                        (one, other) -> one.number() > other.number() ? one : other)));
        // The selector applies to a release's latest revision, so it cannot narrow the search for that.
        Set<String> selected = new HashSet<>();
        if (!request.selector.isBlank()) {
            cluster.forEach(all.labelled(request.selector).metadataOnly(), secret -> selected.add(uid(secret)));
        }
        return latest.values().stream()
                .filter(head -> request.statuses.isEmpty() || request.statuses.contains(head.status()))
                .filter(head -> filter.matcher(head.release().name()).find())
                .filter(head -> request.selector.isBlank() || selected.contains(head.uid()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** In the heads' order, less those that have been deleted meanwhile. */
    private List<Revision> summaries(Query all, List<RevisionHead> heads, Map<RevisionHead, Revision> known) {
        Map<String, Revision> found = new ConcurrentHashMap<>();
        heads.stream()
                .filter(known::containsKey)
                .forEach(head -> found.put(head.uid(), Objects.requireNonNull(known.get(head))));
        List<RevisionHead> unknown =
                heads.stream().filter(head -> !known.containsKey(head)).toList();
        if (unknown.size() >= WORTH_A_LIST) {
            Map<String, RevisionHead> wanted =
                    unknown.stream().collect(Collectors.toMap(RevisionHead::uid, head -> head));
            String statuses = unknown.stream()
                    .map(head -> head.status().toString())
                    .distinct()
                    .collect(Collectors.joining(","));
            cluster.forEach(all.labelled("status in (" + statuses + ")").cached(), secret -> {
                RevisionHead head = wanted.get(uid(secret));
                // The server's cache may lag, in which case the record is fetched by itself below.
                if (head != null
                        && Tree.of(secret, "metadata", "resourceVersion")
                                .string()
                                .equals(head.resourceVersion())) {
                    found.put(head.uid(), summary(head, secret));
                }
            });
        }
        List<RevisionHead> missing =
                heads.stream().filter(head -> !found.containsKey(head.uid())).toList();
        Parallel.forEach(missing, head -> cluster.get(RevisionStore.secretOf(head))
                .ifPresent(secret -> found.put(head.uid(), summary(head, secret))));
        return heads.stream()
                .flatMap(head -> Stream.ofNullable(found.get(head.uid())))
                .toList();
    }

    /** One record that cannot be read must not hide the others, nor itself. */
    private Revision summary(RevisionHead head, Map<String, Object> secret) {
        try {
            return RecordSummary.read(head, secret);
        } catch (BerthException e) {
            events.warning(e.getMessage());
            Instant created = Timestamps.read(Tree.of(secret, "metadata", "creationTimestamp"));
            return new Revision(
                    head.release(),
                    head.number(),
                    head.status(),
                    created,
                    "",
                    "",
                    "",
                    e.getMessage(),
                    Provenance.UNKNOWN);
        }
    }

    private static String uid(Map<String, Object> secret) {
        return Tree.of(secret, "metadata", "uid").string();
    }

    private static Pattern filter(String expression) {
        try {
            return Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw new BerthException("invalid filter: " + e.getMessage(), e);
        }
    }
}
