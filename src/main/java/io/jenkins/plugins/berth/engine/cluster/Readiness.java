package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Waits, by watch, for objects to become ready, to finish or to go. A bad end is a {@link NotReadyException}. */
public final class Readiness {
    private static final Duration DEFAULT_GRACE = Duration.ofSeconds(20);

    private final Cluster cluster;
    private final Events events;
    private final Duration grace;

    public Readiness(Cluster cluster, Events events) {
        this(cluster, events, DEFAULT_GRACE);
    }

    private Readiness(Cluster cluster, Events events, Duration grace) {
        this.cluster = cluster;
        this.events = events;
        this.grace = grace;
    }

    /** How long a bad image, a crash loop or a missing Secret may last before it ends a wait; 20 seconds by default. */
    public Readiness withGracePeriod(Duration time) {
        return new Readiness(cluster, events, time);
    }

    /** Waits until each object has been ready. A Job must complete, so leave out those that need not. */
    public void awaitReady(Collection<ObjectRef> objects, Deadline deadline) {
        List<ObjectRef> slow = objects.stream()
                .filter(object -> !HealthRules.isReadyOnceStored(object))
                .toList();
        new ReadinessWait(cluster, events, grace, deadline)
                .run(slow, live -> live.map(Health::of).orElse(missing()));
    }

    /** Waits until a Job or a Pod has succeeded, passing on its pods' logs as they come. Other kinds need no wait. */
    public void awaitCompleted(ObjectRef object, Deadline deadline, Consumer<String> logLines) {
        if (HealthRules.runsOnce(object)) {
            try (LogRelay relay = new LogRelay(cluster, logLines)) {
                new ReadinessWait(cluster, events, grace, deadline)
                        .relayingLogsTo(relay)
                        .run(List.of(object), live -> live.map(Readiness::completion)
                                .orElse(missing()));
            }
        }
    }

    /** Waits until each object is gone. */
    public void awaitDeleted(Collection<ObjectRef> objects, Deadline deadline) {
        List<ObjectRef> served = objects.stream()
                .filter(object -> cluster.discovery()
                        .find(object.apiVersion(), object.kind())
                        .isPresent())
                .toList();
        new ReadinessWait(cluster, events, grace, deadline)
                .ignoringPods()
                .run(served, live -> live.map(Readiness::removal).orElse(Health.READY));
    }

    /** Waits until the CRDs are established and discovery shows their kinds. */
    public void awaitEstablished(Collection<ObjectRef> definitions, Deadline deadline) {
        awaitReady(definitions, deadline);
        for (ObjectRef definition : definitions) {
            Tree spec = Tree.of(cluster.get(definition).orElse(Map.of()), "spec");
            for (Tree version : spec.at("versions").items()) {
                if (version.at("served").isTrue()) {
                    String apiVersion =
                            spec.at("group").string() + "/" + version.at("name").string();
                    awaitDiscovered(apiVersion, spec.at("names", "kind").string(), deadline);
                }
            }
        }
        cluster.discovery().refresh();
    }

    /** Discovery follows a moment after the condition, and cannot be watched. */
    private void awaitDiscovered(String apiVersion, String kind, Deadline deadline) {
        for (int attempt = 1; cluster.discovery().find(apiVersion, kind).isEmpty(); attempt++) {
            if (deadline.hasPassed()) {
                throw new NotReadyException(
                        "timed out after " + deadline + " waiting for the cluster to serve " + kind);
            }
            Daemon.sleep(Calls.pauseAfter(attempt));
        }
    }

    private static Health missing() {
        return Health.failed("it does not exist");
    }

    private static Health completion(Map<String, Object> live) {
        Health health = Health.of(live);
        boolean runningPod = Tree.of(live, "status", "phase").string().equals("Running");
        return runningPod ? Health.pending("running") : health;
    }

    private static Health removal(Map<String, Object> live) {
        List<String> finalizers = Tree.of(live, "metadata", "finalizers").strings();
        return Health.pending(
                finalizers.isEmpty() ? "not yet deleted" : "not yet deleted, held by " + String.join(", ", finalizers));
    }
}
