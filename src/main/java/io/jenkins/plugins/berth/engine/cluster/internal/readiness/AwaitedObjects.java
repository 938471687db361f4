package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Change;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Health;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The objects that a wait has not yet seen ready, with their latest states. */
final class AwaitedObjects {
    /** Up to this many objects of a kind are fetched one by one, rather than with all others of their namespace. */
    private static final int FEW = 6;

    record Item(ObjectRef ref, Optional<Map<String, Object>> live, Health health) {
        /** A Job or a Pod that has failed or gone does not recover. */
        boolean hasFailedForGood() {
            return health.state() == Health.State.FAILED && HealthRules.runsOnce(ref);
        }

        @Override
        public String toString() {
            return health.detail().isEmpty() ? ref.toString() : ref + " (" + health.detail() + ")";
        }
    }

    private final Function<Optional<Map<String, Object>>, Health> judge;
    private final Map<String, Item> pending = new LinkedHashMap<>();

    /** Takes a first look, and adds to the watch what needs following. */
    AwaitedObjects(
            Cluster cluster,
            Watch watch,
            List<ObjectRef> objects,
            Function<Optional<Map<String, Object>>, Health> judge) {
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
                boolean exists = addUnlessUnserved(watch, query);
                note(ref, exists ? watch.find(query, ref.name()) : Optional.empty());
                if (singly && !pending.containsKey(ref.identity())) {
                    watch.drop(query);
                }
            }
        });
    }

    List<Item> items() {
        return List.copyOf(pending.values());
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }

    /** Judges each state in turn, since a finished Job may be deleted a moment later. */
    void update(List<Change> changes) {
        for (Change change : changes) {
            Item item = pending.get(ObjectRef.of(change.object()).identity());
            if (item != null && !item.hasFailedForGood()) {
                note(
                        item.ref(),
                        change.type() == Change.Type.DELETED ? Optional.empty() : Optional.of(change.object()));
            }
        }
    }

    private void note(ObjectRef ref, Optional<Map<String, Object>> live) {
        Health health = judge.apply(live);
        if (health.isReady()) {
            pending.remove(ref.identity());
        } else {
            pending.put(ref.identity(), new Item(ref, live, health));
        }
    }

    /** A kind goes when its CRD is deleted. */
    private static boolean addUnlessUnserved(Watch watch, Query query) {
        try {
            watch.add(query);
            return true;
        } catch (ApiException e) {
            if (e.isNotFound()) {
                return false;
            }
            throw e;
        }
    }
}
