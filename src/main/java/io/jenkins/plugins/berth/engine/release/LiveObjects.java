package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What the cluster has of some objects at one moment. */
final class LiveObjects {
    // From this many objects of a kind on, one list is cheaper than a request for each.
    private static final int WORTH_A_LIST = 12;

    private final Map<String, Map<String, Object>> byIdentity = new ConcurrentHashMap<>();

    private LiveObjects() {}

    /** The objects come with their metadata, and perhaps no more. Kinds that are not served have none. */
    static LiveObjects metadataOf(Operation operation, List<ObjectId> ids) {
        return read(operation, ids, Query::metadataOnly);
    }

    static LiveObjects of(Operation operation, List<ObjectId> ids) {
        return read(operation, ids, query -> query);
    }

    Optional<Map<String, Object>> find(ObjectId id) {
        return Optional.ofNullable(byIdentity.get(id.identity()));
    }

    private static LiveObjects read(Operation operation, List<ObjectId> ids, UnaryOperator<Query> detail) {
        LiveObjects live = new LiveObjects();
        Map<Query, List<ObjectId>> kinds = ids.stream()
                .collect(Collectors.groupingBy(
                        id -> Query.of(id.apiVersion(), id.kind()).in(id.namespace()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Runnable> requests = new ArrayList<>();
        kinds.forEach((query, wanted) -> {
            if (!operation.catalog.isServed(wanted.get(0))) {
                return;
            }
            if (wanted.size() >= WORTH_A_LIST) {
                requests.add(() -> live.list(operation.cluster, detail.apply(query), wanted));
            } else {
                wanted.forEach(id -> requests.add(() -> live.get(operation.cluster, id)));
            }
        });
        Parallel.forEach(requests, Runnable::run);
        return live;
    }

    private void list(Cluster cluster, Query query, List<ObjectId> wanted) {
        Set<String> identities = wanted.stream().map(ObjectId::identity).collect(Collectors.toSet());
        try {
            cluster.forEach(query, object -> {
                String identity = ObjectRef.of(object).identity();
                if (identities.contains(identity)) {
                    byIdentity.put(identity, object);
                }
            });
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
            Parallel.forEach(wanted, id -> get(cluster, id));
        }
    }

    private void get(Cluster cluster, ObjectId id) {
        cluster.get(id.ref()).ifPresent(object -> byIdentity.put(id.identity(), object));
    }
}
