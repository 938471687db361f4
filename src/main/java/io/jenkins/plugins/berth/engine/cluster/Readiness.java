package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.internal.http.DaemonThreads;
import io.jenkins.plugins.berth.engine.cluster.internal.http.RetryingCalls;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.AwaitedObjects;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.Diagnosis;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.Faults;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.HealthRules;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.LogRelay;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.PodLogs;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.ReadinessWait;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.WaitReport;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.WorkloadPods;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Waits, by watch, for objects to become ready, to finish or to go. A bad end is a {@link NotReadyException}. */
public final class Readiness {
    private final Cluster cluster;
    private final Events events;
    private final Optional<Duration> grace;
    private final Duration stableFor;

    public Readiness(Cluster cluster, Events events) {
        this(cluster, events, Optional.empty(), Duration.ZERO);
    }

    private Readiness(Cluster cluster, Events events, Optional<Duration> grace, Duration stableFor) {
        this.cluster = cluster;
        this.events = events;
        this.grace = grace;
        this.stableFor = stableFor;
    }

    /**
     * Ends a wait when a bad image, a crash loop or a missing Secret has lasted this long with no progress. Without
     * this, such a fault is shown and the wait goes on.
     */
    public Readiness withGracePeriod(Duration time) {
        return new Readiness(cluster, events, Optional.of(time), stableFor);
    }

    /** Objects count as ready only when they have been so for this long with no container restarting. */
    public Readiness stableFor(Duration time) {
        return new Readiness(cluster, events, grace, time);
    }

    /** Waits until all objects are ready together. A Job must complete, so leave out those that need not. */
    public void awaitReady(Collection<ObjectRef> objects, Deadline deadline) {
        awaitReady(objects, List.of(), deadline);
    }

    /** The same, but also fails if one of the Jobs does meanwhile. They need not complete. */
    public void awaitReady(Collection<ObjectRef> objects, Collection<ObjectRef> jobs, Deadline deadline) {
        Set<ObjectRef> unawaited = jobs.stream().map(cluster::located).collect(Collectors.toSet());
        List<ObjectRef> slow = Stream.concat(objects.stream(), jobs.stream())
                .filter(object -> !HealthRules.isReadyOnceStored(object))
                .toList();
        AwaitedObjects.Judge judge = (ref, live) -> unawaited.contains(ref)
                ? live.map(Health::of)
                        .filter(health -> health.state() == Health.State.FAILED)
                        .orElse(HealthRules.READY)
                : live.map(Health::of).orElse(missing());
        if (stableFor.isZero() || slow.isEmpty()) {
            await(cluster, slow, judge, deadline, ReadinessWait::untilReady);
        } else {
            Cluster patient =
                    cluster.retryingUntil(Deadline.after(deadline.remaining().plus(stableFor)));
            await(patient, slow, judge, deadline, wait -> wait.untilStableFor(stableFor));
        }
    }

    /** Waits until a Job or a Pod has succeeded, passing on its pods' logs as they come. Other kinds need no wait. */
    public void awaitCompleted(ObjectRef object, Deadline deadline, Consumer<String> logLines) {
        if (!HealthRules.runsOnce(object)) {
            return;
        }
        // Logs are worth having, but not worth holding up a deployment for.
        Cluster once = cluster.retryingUntil(Deadline.after(Duration.ZERO));
        // Followed in the background, so a slow node may take its time to answer.
        RetryingCalls unhurried = once.calls().cutOffAfter(deadline::remaining);
        try (LogRelay relay = new LogRelay(once, new PodLogs(unhurried), logLines)) {
            try {
                await(
                        cluster,
                        List.of(object),
                        (ref, live) -> live.map(Readiness::completion).orElse(missing()),
                        deadline,
                        wait -> wait.relayingLogsTo(relay).untilReady());
            } catch (NotReadyException e) {
                relay.finish(object);
                throw e;
            }
            relay.finish(object);
        }
    }

    /** Waits until each object is gone. */
    public void awaitDeleted(Collection<ObjectRef> objects, Deadline deadline) {
        List<ObjectRef> served = objects.stream()
                .filter(object -> cluster.discovery()
                        .find(object.apiVersion(), object.kind())
                        .isPresent())
                .toList();
        await(
                cluster,
                served,
                (ref, live) -> live.map(Readiness::removal).orElse(HealthRules.READY),
                deadline,
                ReadinessWait::untilGone);
    }

    /** For each of these live objects whose pods have a fault, a few words such as {@code container app keeps crashing}. */
    public Map<ObjectRef, String> podFaults(Collection<Map<String, Object>> objects) {
        Map<ObjectRef, String> found = new HashMap<>();
        try (Watch watch = cluster.watch()) {
            Faults faults = new Faults(new WorkloadPods(watch, Events.NONE));
            objects.forEach(
                    live -> faults.summaryOf(live).ifPresent(summary -> found.put(ObjectRef.of(live), summary)));
        } catch (ApiException | UnreachableException e) {
            // The objects' own states are still worth showing.
        }
        return found;
    }

    /** Waits until the CRDs are established and discovery shows their kinds. */
    public void awaitEstablished(Collection<ObjectRef> definitions, Deadline deadline) {
        stableFor(Duration.ZERO).awaitReady(definitions, deadline);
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

    private void await(
            Cluster through,
            List<ObjectRef> objects,
            AwaitedObjects.Judge judge,
            Deadline deadline,
            Consumer<ReadinessWait> until) {
        // The failure matters more than its details, so these are not retried.
        Cluster once = cluster.retryingUntil(Deadline.after(Duration.ZERO));
        WaitReport report = new WaitReport(events, () -> new Diagnosis(once, new PodLogs(once.calls())));
        try (Watch watch = through.watch()) {
            AwaitedObjects awaited = new AwaitedObjects(through, watch, objects, judge);
            until.accept(new ReadinessWait(watch, awaited, new WorkloadPods(watch, events), report, deadline)
                    .failingAfter(grace));
        }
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
