package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ConnectionSettings;
import io.jenkins.plugins.berth.engine.cluster.internal.auth.ResolvedContext;
import io.jenkins.plugins.berth.engine.cluster.internal.http.ApiPaths;
import io.jenkins.plugins.berth.engine.cluster.internal.http.QueryRequests;
import io.jenkins.plugins.berth.engine.cluster.internal.http.Request;
import io.jenkins.plugins.berth.engine.cluster.internal.http.RetryingCalls;
import io.jenkins.plugins.berth.engine.cluster.internal.http.Transport;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A client of one cluster, for any number of threads. Objects are plain maps. Every call can be cancelled by
 * interruption, and is retried while the server is busy or away; what remains is an {@link ApiException}, an {@link
 * UnreachableException} or an {@link UnknownKindException}.
 */
public final class Cluster implements AutoCloseable {
    private final RetryingCalls calls;
    private final Discovery discovery;
    private final String namespace;

    private Cluster(RetryingCalls calls, Discovery discovery, String namespace) {
        this.calls = calls;
        this.discovery = discovery;
        this.namespace = namespace;
    }

    /** Reads the credentials, but sends nothing yet. */
    public static Cluster connect(Connection connection) {
        ConnectionSettings settings = connection.settings();
        ResolvedContext profile = ResolvedContext.of(settings);
        RetryingCalls calls =
                RetryingCalls.over(new Transport(settings, profile, connection.programs()), settings.patience());
        return new Cluster(calls, new Discovery(calls), profile.namespace());
    }

    /** A view on the same connection that runs the check before every attempt at a write; it throws to prevent it. */
    public Cluster fenced(Runnable check) {
        Runnable both = () -> {
            calls.fence().run();
            check.run();
        };
        return through(calls.fencedBy(both));
    }

    /** A view on the same connection that keeps retrying until the deadline, and then waits no longer for an answer. */
    public Cluster retryingUntil(Deadline deadline) {
        return through(calls.retrying(() -> deadline, calls.timeout()).cutOffAfter(deadline::remaining));
    }

    /** A view on the same connection in which no request, with its retries, takes longer than this or ten seconds. */
    public Cluster withTimeout(Duration timeout) {
        return through(calls.cutOffAfter(() -> timeout));
    }

    /** A view on the same connection that passes on each of the server's warnings, such as deprecations, once. */
    public Cluster reportingTo(Events events) {
        Set<String> told = ConcurrentHashMap.newKeySet();
        Consumer<String> once = warning -> {
            if (told.add(warning)) {
                events.warning(warning);
            }
        };
        return through(calls.warning(once));
    }

    public URI server() {
        return calls.transport().server();
    }

    /** The namespace of the context, which objects and references without one are taken to be in. */
    public String defaultNamespace() {
        return namespace;
    }

    public Discovery discovery() {
        return discovery;
    }

    public Optional<Map<String, Object>> get(ObjectRef object) {
        try {
            return Optional.of(calls.object(new Request("GET", pathOf(object), "read " + object)));
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public List<Map<String, Object>> list(Query query) {
        return listing(query).snapshot().objects();
    }

    /** Lists with only one object in memory at a time. */
    public void forEach(Query query, Consumer<Map<String, Object>> consumer) {
        listing(query).forEach(consumer);
    }

    public Map<String, Object> create(Map<String, ?> object) {
        return create(object, WriteOptions.DEFAULT);
    }

    /** If an answer is lost and the object then exists as it was sent, it counts as created by this call. */
    public Map<String, Object> create(Map<String, ?> object, WriteOptions options) {
        return new Writes(this).create(object, options);
    }

    public Map<String, Object> update(Map<String, ?> object) {
        return update(object, WriteOptions.DEFAULT);
    }

    /** Replaces the object. If it carries a resourceVersion that is no longer current, that is a conflict. */
    public Map<String, Object> update(Map<String, ?> object, WriteOptions options) {
        return new Writes(this).update(object, options);
    }

    public Map<String, Object> patch(ObjectRef object, Patch patch) {
        return patch(object, patch, WriteOptions.DEFAULT);
    }

    public Map<String, Object> patch(ObjectRef object, Patch patch, WriteOptions options) {
        return new Writes(this).patch(object, patch, options);
    }

    public Map<String, Object> apply(Map<String, ?> object) {
        return apply(object, WriteOptions.DEFAULT);
    }

    /** Server-side apply: creates the object, or sets these fields and drops others that the manager had set. */
    public Map<String, Object> apply(Map<String, ?> object, WriteOptions options) {
        return new Writes(this).apply(object, options);
    }

    public boolean delete(ObjectRef object) {
        return delete(object, DeleteOptions.BACKGROUND);
    }

    /** Returns whether the object existed. Finalizers may keep it for a while. */
    public boolean delete(ObjectRef object, DeleteOptions options) {
        return new Writes(this).delete(object, options);
    }

    /** Lists what the queries select, and follows it until the watch is closed. */
    public Watch watch(Query... queries) {
        Watch watch = new Watch(this);
        for (Query query : queries) {
            watch.add(query);
        }
        return watch;
    }

    /** Shows the selected objects to the function, now and after each change, until it answers or time is up. */
    public <T> Optional<T> await(
            Query query, Deadline deadline, Function<List<Map<String, Object>>, Optional<T>> outcome) {
        try (Watch watch = watch(query)) {
            Optional<T> result = outcome.apply(watch.objects(query));
            while (result.isEmpty() && !deadline.hasPassed()) {
                if (!watch.nextBeforeTimeout(deadline).isEmpty()) {
                    result = outcome.apply(watch.objects(query));
                }
            }
            return result;
        }
    }

    /** Ends all its views. Its sockets stay open for under a minute, for whoever connects next with the same identity. */
    @Override
    public void close() {
        calls.transport().close();
    }

    RetryingCalls calls() {
        return calls;
    }

    Cluster through(RetryingCalls other) {
        return new Cluster(other, discovery, namespace);
    }

    QueryRequests listing(Query query) {
        return new QueryRequests(calls, discovery.require(query.apiVersion(), query.kind()), query);
    }

    /** With the namespace that the object really is in. */
    public ObjectRef located(ObjectRef object) {
        if (!discovery.require(object.apiVersion(), object.kind()).namespaced()) {
            return object.in("");
        }
        return object.namespace().isEmpty() ? object.in(namespace) : object;
    }

    String collectionPathOf(ObjectRef object) {
        return ApiPaths.ofCollection(
                discovery.require(object.apiVersion(), object.kind()),
                located(object).namespace());
    }

    String pathOf(ObjectRef object) {
        if (object.name().isEmpty()) {
            throw new BerthException("a " + object.kind() + " has no metadata.name");
        }
        return collectionPathOf(object) + "/" + Request.segment(object.name());
    }
}
