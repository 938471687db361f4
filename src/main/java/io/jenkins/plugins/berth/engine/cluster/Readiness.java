package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.internal.http.DaemonThreads;
import io.jenkins.plugins.berth.engine.cluster.internal.http.RetryingCalls;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.Diagnosis;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.HealthRules;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.LogRelay;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.PodLogs;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.ReadinessWait;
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
        waitUntil(deadline).run(slow, live -> live.map(Health::of).orElse(missing()));
    }

    /** Waits until a Job or a Pod has succeeded, passing on its pods' logs as they come. Other kinds need no wait. */
    public void awaitCompleted(ObjectRef object, Deadline deadline, Consumer<String> logLines) {
        if (HealthRules.runsOnce(object)) {
            try (LogRelay relay = relayTo(logLines)) {
                waitUntil(deadline).relayingLogsTo(relay).run(List.of(object), live -> live.map(Readiness::completion)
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
        waitUntil(deadline).ignoringPods().run(served, live -> live.map(Readiness::removal)
                .orElse(HealthRules.READY));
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
            DaemonThreads.sleep(RetryingCalls.pauseAfter(attempt));
        }
    }

    private ReadinessWait waitUntil(Deadline deadline) {
        // The failure matters more than its details, so these are not retried.
        Cluster once =
                cluster.through(cluster.calls().retrying(() -> Deadline.after(Duration.ZERO), Diagnosis.PATIENCE));
        return new ReadinessWait(
                cluster, () -> new Diagnosis(once, new PodLogs(once.calls())), events, grace, deadline);
    }

    private LogRelay relayTo(Consumer<String> logLines) {
        // Logs are worth having, but not worth holding up a deployment for.
        Cluster once = cluster.retryingUntil(Deadline.after(Duration.ZERO));
        return new LogRelay(once, new PodLogs(once.calls()), logLines);
    }

    private static Health missing() {
        return HealthRules.failed("it does not exist");
    }

    private static Health completion(Map<String, Object> live) {
        Health health = Health.of(live);
        boolean runningPod = Tree.of(live, "status", "phase").string().equals("Running");
        return runningPod ? HealthRules.pending("running") : health;
    }

    private static Health removal(Map<String, Object> live) {
        List<String> finalizers = Tree.of(live, "metadata", "finalizers").strings();
        return HealthRules.pending(
                finalizers.isEmpty() ? "not yet deleted" : "not yet deleted, held by " + String.join(", ", finalizers));
    }
}
