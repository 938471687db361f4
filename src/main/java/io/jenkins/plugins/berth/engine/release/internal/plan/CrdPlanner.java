package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Health;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.apply.Applier;
import io.jenkins.plugins.berth.engine.release.internal.object.Denials;
import io.jenkins.plugins.berth.engine.release.internal.object.FlatFields;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which of the CRDs in a chart's {@code crds/} folders to write. */
public record CrdPlanner(Cluster cluster, KindCatalog catalog, Waits waits, Events events) {

    /** Tells the catalog to expect their kinds, and warns of those that are stale and will stay so. */
    List<ReleaseObject> toApply(List<Manifest> manifests, DeployRequest.Crds policy, Deployment.Action action) {
        if (policy == DeployRequest.Crds.SKIP || manifests.isEmpty()) {
            return List.of();
        }
        boolean creates = policy != DeployRequest.Crds.CREATE_ON_INSTALL || action == Deployment.Action.INSTALL;
        // A catalog of their own, since only those that get applied are to be expected.
        List<ReleaseObject> all = catalog.blank().wanted(manifests);
        List<ReleaseObject> chosen = Parallel.map(all, crd -> choose(crd, policy, creates)).stream()
                .flatMap(Optional::stream)
                .toList();
        chosen.forEach(crd -> catalog.expect(crd.body()));
        return chosen;
    }

    private Optional<ReleaseObject> choose(ReleaseObject crd, DeployRequest.Crds policy, boolean creates) {
        if (policy == DeployRequest.Crds.UPDATE) {
            return Optional.of(crd);
        }
        Optional<Map<String, Object>> live;
        try {
            live = cluster.get(crd.id().ref());
        } catch (ApiException e) {
            // Somebody who may only deploy into a namespace relies on an administrator for CRDs.
            if (Denials.isByRole(e) && (!creates || isServed(crd))) {
                return Optional.empty();
            }
            throw Applier.rejected(crd, e);
        }
        if (live.isEmpty() && creates) {
            return Optional.of(crd);
        }
        if (live.isEmpty()) {
            events.warning(
                    crd.source() + ": " + crd.id() + " is not in the cluster",
                    Remedy.of("an upgrade creates it only with {}", UserOption.CRDS_CREATE));
        } else if (!spec(crd.body()).unmetBy(spec(live.get())).isEmpty()) {
            events.warning(
                    crd.source() + ": " + crd.id() + " is stale: the cluster's differs from the chart's",
                    Remedy.of("update it with {}", UserOption.CRDS_UPDATE));
        } else if (!Health.of(live.get()).isReady()) {
            waits.untilEstablished(List.of(crd.id().ref()));
        }
        return Optional.empty();
    }

    private boolean isServed(ReleaseObject crd) {
        Tree spec = Tree.of(crd.body(), "spec");
        return cluster.discovery()
                .findInGroup(spec.at("group").string(), spec.at("names", "kind").string())
                .isPresent();
    }

    private static FlatFields spec(Map<String, Object> crd) {
        return new FlatFields(Tree.of(crd, "spec").map());
    }
}
