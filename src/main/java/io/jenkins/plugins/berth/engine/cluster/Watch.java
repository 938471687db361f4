package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.internal.http.DaemonThreads;
import io.jenkins.plugins.berth.engine.cluster.internal.http.QueryRequests;
import io.jenkins.plugins.berth.engine.cluster.internal.http.WatchStream;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the objects that some queries select, kept up to date across lost connections and expired watches. It is
 * for one thread, and changes only inside {@link #next}, so that thread always sees a steady picture.
 */
public final class Watch implements AutoCloseable {
    private final Cluster cluster;
    private final Map<Query, Map<String, Map<String, Object>>> copies = new LinkedHashMap<>();
    private BlockingQueue<WatchStream.News> news = new LinkedBlockingQueue<>();
    private final Map<Query, WatchStream> notStarted = new HashMap<>();
    private final List<Thread> running = new CopyOnWriteArrayList<>();
    private final Set<Query> optional = new HashSet<>();
    private @Nullable RuntimeException failure;

    Watch(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Lists what the query selects, and follows it too. These first objects are not reported as changes. */
    public void add(Query query) {
        if (!copies.containsKey(query)) {
            copies.put(query, list(query));
        }
    }

    /** For a query that is nice to have: if it cannot be followed, its objects stay as they were listed. */
    public void addOptional(Query query) {
        if (!copies.containsKey(query)) {
            optional.add(query);
            add(query);
        }
    }

    /** Takes back a query that was added since the last call of {@link #next}. */
    public void drop(Query query) {
        if (notStarted.remove(query) != null) {
            copies.remove(query);
        }
    }

    private Map<String, Map<String, Object>> list(Query query) {
        QueryRequests requests = cluster.listing(query);
        QueryRequests.Snapshot snapshot = requests.snapshot();
        BlockingQueue<WatchStream.News> queue = news;
        boolean required = !optional.contains(query);
        notStarted.put(query, new WatchStream(requests, snapshot.resourceVersion(), item -> {
            if (required || !(item instanceof WatchStream.Failed)) {
                queue.add(item);
            }
        }));
        return byName(snapshot.objects());
    }

    /** In the order of their namespaces and names. */
    public List<Map<String, Object>> objects(Query query) {
        return List.copyOf(copyOf(query).values());
    }

    /** The object of that name among those that a query of one namespace, or of a kind without any, selects. */
    public Optional<Map<String, Object>> find(Query query, String name) {
        Map<String, Map<String, Object>> copy = copyOf(query);
        return Optional.ofNullable(copy.getOrDefault(query.namespace() + "/" + name, copy.get("/" + name)));
    }

    /** Waits for changes and returns all that have come, or none at the deadline. Throws if the watch is lost. */
    public List<Change> next(Deadline deadline) {
        // Started only now, since most waits find what they want in the first list.
        notStarted.values().forEach(feed -> running.add(DaemonThreads.start("watch", feed)));
        notStarted.clear();
        List<Change> changes = new ArrayList<>();
        try {
            while (failure == null) {
                WatchStream.News item =
                        news.poll(changes.isEmpty() ? deadline.remaining().toNanos() : 0, TimeUnit.NANOSECONDS);
                if (item == null) {
                    return changes;
                }
                absorb(item, changes);
            }
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
        if (changes.isEmpty()) {
            throw failure;
        }
        return changes;
    }

    /** As {@link #next}, for a deadline that means a timeout: once it has passed, the state is read afresh. */
    public List<Change> nextBeforeTimeout(Deadline deadline) {
        List<Change> changes = new ArrayList<>(next(deadline));
        if (deadline.hasPassed()) {
            changes.addAll(refresh());
        }
        return changes;
    }

    /**
     * Lists everything again, returns what the watch had not shown, and goes on from there. A dead connection is silent
     * for some seconds before it is noticed.
     */
    public List<Change> refresh() {
        close();
        running.clear();
        news = new LinkedBlockingQueue<>();
        List<Change> changes = new ArrayList<>();
        for (Query query : copies.keySet()) {
            differences(query, list(query)).forEach(change -> record(change, changes));
        }
        return changes;
    }

    @Override
    public void close() {
        running.forEach(Thread::interrupt);
    }

    private void absorb(WatchStream.News item, List<Change> changes) {
        if (item instanceof WatchStream.Failed failed) {
            failure = failed.cause();
        } else if (item instanceof WatchStream.Changed changed) {
            record(changed.change(), changes);
        } else if (item instanceof WatchStream.Relisted relisted) {
            differences(relisted.query(), byName(relisted.objects())).forEach(change -> record(change, changes));
        }
    }

    private void record(Change change, List<Change> changes) {
        if (change.type() == Change.Type.DELETED) {
            copyOf(change.query()).remove(nameOf(change.object()));
        } else {
            copyOf(change.query()).put(nameOf(change.object()), change.object());
        }
        changes.add(change);
    }

    private List<Change> differences(Query query, Map<String, Map<String, Object>> now) {
        Map<String, Map<String, Object>> before = copyOf(query);
        List<Change> changes = new ArrayList<>();
        before.forEach((name, old) -> {
            if (!same("uid", old, now.get(name))) {
                changes.add(new Change(Change.Type.DELETED, query, old));
            }
        });
        now.forEach((name, object) -> {
            if (!same("uid", object, before.get(name))) {
                changes.add(new Change(Change.Type.ADDED, query, object));
            } else if (!same("resourceVersion", object, before.get(name))) {
                changes.add(new Change(Change.Type.MODIFIED, query, object));
            }
        });
        return changes;
    }

    private static boolean same(String field, Map<String, Object> one, @Nullable Map<String, Object> other) {
        return other != null
                && Tree.of(one, "metadata", field)
                        .string()
                        .equals(Tree.of(other, "metadata", field).string());
    }

    private Map<String, Map<String, Object>> copyOf(Query query) {
        return Objects.requireNonNull(copies.get(query), "that query is not watched");
    }

    private static Map<String, Map<String, Object>> byName(List<Map<String, Object>> objects) {
        Map<String, Map<String, Object>> named = new TreeMap<>();
        objects.forEach(object -> named.put(nameOf(object), object));
        return named;
    }

    private static String nameOf(Map<String, Object> object) {
        return Tree.of(object, "metadata", "namespace").string() + "/"
                + Tree.of(object, "metadata", "name").string();
    }
}
