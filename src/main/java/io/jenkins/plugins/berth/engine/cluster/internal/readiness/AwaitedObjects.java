package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Change;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Health;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The objects of a wait, with their latest states. One that is ready is still followed, as it may not stay so. */
public final class AwaitedObjects {
    /** Up to this many objects of a kind are fetched one by one, rather than with all others of their namespace. */
    private static final int FEW = 6;

    /** Says how far an object, which may not exist, is from what is awaited. */
    public interface Judge {
        Health of(ObjectRef ref, Optional<Map<String, Object>> live);
    }

    record Item(ObjectRef ref, Optional<Map<String, Object>> live, Health health) {
        /** A Job or a Pod that has failed or gone does not recover. */
        boolean hasFailedForGood() {
            return health.state() == Health.State.FAILED && HealthRules.runsOnce(ref);
        }

        /** What is gone stays gone, even if something of the same name follows it. */
        private boolean isSettled() {
            return hasFailedForGood()
                    || (health.isReady()
                            && live.map(found -> HealthRules.runsOnce(ref) && HealthRules.hasSucceeded(found))
                                    .orElse(true));
        }

        @Override
        public String toString() {
            return health.detail().isEmpty() ? ref.toString() : ref + " (" + health.detail() + ")";
        }
    }

    private final Judge judge;
    private final Map<String, Item> items = new LinkedHashMap<>();

    /** Takes a first look, and adds to the watch what needs following. */
    public AwaitedObjects(Cluster cluster, Watch watch, Collection<ObjectRef> objects, Judge judge) {
        this.judge = judge;
        Map<Query, List<ObjectRef>> groups = new LinkedHashMap<>();
        for (ObjectRef object : objects) {
            ObjectRef ref = cluster.located(object);
            groups.computeIfAbsent(Query.of(ref.apiVersion(), ref.kind()).in(ref.namespace()), all -> new ArrayList<>())
                    .add(ref);
        }
        groups.forEach((all, refs) -> {
            // A cluster's CRDs come to many megabytes.
            boolean singly = refs.size() <= FEW || all.kind().equals("CustomResourceDefinition");
            for (ObjectRef ref : refs) {
                Query query = singly ? Query.of(ref) : all;
                if (firstLook(cluster, watch, query, ref).isSettled() && singly) {
                    watch.drop(query);
                }
            }
        });
    }

    List<Item> all() {
        return List.copyOf(items.values());
    }

    List<Item> pending() {
        return items.values().stream().filter(item -> !item.health().isReady()).toList();
    }

    boolean anyAwaitsFirstStatus() {
        return items.values().stream().flatMap(item -> item.live().stream()).anyMatch(HealthRules::mayYetGetStatus);
    }

    /** Judges each state in turn, since a finished Job may be deleted a moment later. */
    void update(List<Change> changes) {
        for (Change change : changes) {
            Item item = items.get(ObjectRef.of(change.object()).identity());
            // Looking for a workload's pods also brings the bare metadata of ReplicaSets.
            if (item != null && !item.isSettled() && change.query().detail() == Query.Detail.WHOLE) {
                note(
                        item.ref(),
                        change.type() == Change.Type.DELETED ? Optional.empty() : Optional.of(change.object()));
            }
        }
    }

    private Item firstLook(Cluster cluster, Watch watch, Query query, ObjectRef ref) {
        try {
            watch.add(query);
            return note(ref, watch.find(query, ref.name()));
        } catch (ApiException e) {
            if (e.isNotFound()) {
                // A kind goes when its CRD is deleted.
                return note(ref, Optional.empty());
            }
            // Whoever may write an object but not watch it can still deploy, as long as it needs no waiting for.
            return Optional.of(e)
                    .filter(ApiException::isForbidden)
                    .map(denied -> note(ref, cluster.get(ref)))
                    .filter(item -> item.health().isReady())
                    .orElseThrow(() -> e);
        }
    }

    private Item note(ObjectRef ref, Optional<Map<String, Object>> live) {
        Item item = new Item(ref, live, judge.of(ref, live));
        items.put(ref.identity(), item);
        return item;
    }
}
