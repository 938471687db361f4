package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.UnknownKindException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Tells which workloads have an autoscaler once a revision is applied. It asks the cluster only if it must. */
record Autoscalers(Cluster cluster, List<ReleaseObject> wanted, List<ObjectId> leaving) implements Predicate<ObjectId> {
    @Override
    public boolean test(ObjectId workload) {
        if (wanted.stream().anyMatch(object -> scales(object.body(), workload))) {
            return true;
        }
        try {
            return cluster
                    .list(Query.of("autoscaling/v2", "HorizontalPodAutoscaler").in(workload.namespace()))
                    .stream()
                    .filter(live -> leaving.stream().noneMatch(id -> id.identity()
                            .equals(ObjectRef.of(live).identity())))
                    .anyMatch(live -> scales(live, workload));
        } catch (ApiException | UnknownKindException e) {
            // In doubt, pods are kept.
            return true;
        }
    }

    /** KEDA's ScaledObject names its target in the same way, and may leave out the kind of a Deployment. */
    private static boolean scales(Map<String, Object> scaler, ObjectId workload) {
        Tree target = Tree.of(scaler, "spec", "scaleTargetRef");
        return target.at("name").string().equals(workload.name())
                && target.at("kind").string("Deployment").equals(workload.kind())
                && Tree.of(scaler, "metadata", "namespace").string().equals(workload.namespace());
    }
}
