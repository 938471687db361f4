package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Health;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which of the CRDs in a chart's {@code crds/} folders to write. */
final class Definitions {
    private Definitions() {}

    /** Tells the catalog to expect their kinds, and warns of those that are stale and will stay so. */
    static List<ReleaseObject> toApply(
            Operation operation, List<Manifest> manifests, DeployRequest.Crds policy, Deployment.Action action) {
        if (policy == DeployRequest.Crds.SKIP || manifests.isEmpty()) {
            return List.of();
        }
        boolean creates = policy != DeployRequest.Crds.CREATE_ON_INSTALL || action == Deployment.Action.INSTALL;
        // A catalog of their own, since only those that get applied are to be expected.
        List<ReleaseObject> all = new Catalog(operation.cluster.discovery(), operation.release.namespace(), Events.NONE)
                .wanted(manifests);
        List<ReleaseObject> chosen = Parallel.map(all, crd -> choose(operation, crd, policy, creates)).stream()
                .flatMap(Optional::stream)
                .toList();
        chosen.forEach(crd -> operation.catalog.expect(crd.body()));
        return chosen;
    }

    private static Optional<ReleaseObject> choose(
            Operation operation, ReleaseObject crd, DeployRequest.Crds policy, boolean creates) {
        if (policy == DeployRequest.Crds.UPDATE) {
            return Optional.of(crd);
        }
        Optional<Map<String, Object>> live;
        try {
            live = operation.cluster.get(crd.id().ref());
        } catch (ApiException e) {
            // Somebody who may only deploy into a namespace relies on an administrator for CRDs.
            if (Denials.isByRole(e) && (!creates || isServed(operation, crd))) {
                return Optional.empty();
            }
            throw Applier.rejected(crd, e);
        }
        if (live.isEmpty() && creates) {
            return Optional.of(crd);
        }
        if (live.isEmpty()) {
            operation.events.warning(crd.source() + ": " + crd.id()
                    + " is not in the cluster, and an upgrade creates it only with --crds=create or --crds=update");
        } else if (!spec(crd.body()).unmetBy(spec(live.get())).isEmpty()) {
            operation.events.warning(crd.source() + ": " + crd.id()
                    + " is stale: the cluster's differs from the chart's; --crds=update updates it");
        } else if (!Health.of(live.get()).isReady()) {
            Deadline deadline = operation.newDeadline();
            operation.readiness(deadline).awaitEstablished(List.of(crd.id().ref()), deadline);
        }
        return Optional.empty();
    }

    private static boolean isServed(Operation operation, ReleaseObject crd) {
        Tree spec = Tree.of(crd.body(), "spec");
        return operation
                .cluster
                .discovery()
                .findInGroup(spec.at("group").string(), spec.at("names", "kind").string())
                .isPresent();
    }

    private static Fields spec(Map<String, Object> crd) {
        return new Fields(Tree.of(crd, "spec").map());
    }
}
