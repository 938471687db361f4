package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Reads many objects with few requests. Kinds that the cluster does not serve have none. */
public final class LiveReader {
    // From this many objects of a kind on, one list is cheaper than a request for each.
    private static final int WORTH_A_LIST = 12;

    private final Cluster cluster;
    private final KindCatalog catalog;

    public LiveReader(Cluster cluster, KindCatalog catalog) {
        this.cluster = cluster;
        this.catalog = catalog;
    }

    /** The objects come with their metadata, and perhaps no more. */
    public LiveObjects metadataOf(List<ObjectId> ids) {
        return read(ids, Query::metadataOnly);
    }

    public LiveObjects whole(List<ObjectId> ids) {
        return read(ids, query -> query);
    }

    public List<ObjectStatus> statesOf(List<ReleaseObject> objects) {
        return ObjectStates.read(cluster, objects);
    }

    private LiveObjects read(List<ObjectId> ids, UnaryOperator<Query> detail) {
        Map<String, Map<String, Object>> found = new ConcurrentHashMap<>();
        Map<Query, List<ObjectId>> kinds = ids.stream()
                .collect(Collectors.groupingBy(
                        id -> Query.of(id.apiVersion(), id.kind()).in(id.namespace()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Runnable> requests = new ArrayList<>();
        kinds.forEach((query, wanted) -> {
            if (!catalog.isServed(wanted.get(0))) {
                return;
            }
            if (wanted.size() >= WORTH_A_LIST) {
                requests.add(() -> list(detail.apply(query), wanted, found));
            } else {
                wanted.forEach(id -> requests.add(() -> get(id, found)));
            }
        });
        Parallel.forEach(requests, Runnable::run);
        return new LiveObjects(found);
    }

    private void list(Query query, List<ObjectId> wanted, Map<String, Map<String, Object>> found) {
        Set<String> identities = wanted.stream().map(ObjectId::identity).collect(Collectors.toSet());
        try {
            cluster.forEach(query, object -> {
                String identity = ObjectRef.of(object).identity();
                if (identities.contains(identity)) {
                    found.put(identity, object);
                }
            });
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
            Parallel.forEach(wanted, id -> get(id, found));
        }
    }

    private void get(ObjectId id, Map<String, Map<String, Object>> found) {
        cluster.get(id.ref()).ifPresent(object -> found.put(id.identity(), object));
    }
}
