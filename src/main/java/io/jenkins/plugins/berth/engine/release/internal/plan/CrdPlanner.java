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
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.object.Denials;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldManager;
import io.jenkins.plugins.berth.engine.release.internal.object.FlatFields;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.Rejections;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which of the CRDs in a chart's {@code crds/} folders to write. */
public record CrdPlanner(
        Cluster cluster, KindCatalog catalog, Waits waits, OperationOptions.ServerSide serverSide, Events events) {

    /** How far the policy and the action let it go. */
    private enum Reach {
        WARN,
        CREATE,
        RENEW
    }

    /** Tells the catalog to expect their kinds, and warns of those that are stale and will stay so. */
    List<ReleaseObject> toApply(List<Manifest> manifests, DeployRequest.Crds policy, Deployment.Action action) {
        if (policy == DeployRequest.Crds.SKIP || manifests.isEmpty()) {
            return List.of();
        }
        boolean creates = policy != DeployRequest.Crds.CREATE_ON_INSTALL || action == Deployment.Action.INSTALL;
        // Helm 4 applies them at an install, unless it applies on the client.
        boolean renews = policy == DeployRequest.Crds.CREATE_ON_INSTALL
                && creates
                && serverSide != OperationOptions.ServerSide.FALSE;
        // A catalog of their own, since only those that get applied are to be expected.
        List<ReleaseObject> all = catalog.blank().wanted(manifests);
        List<ReleaseObject> chosen = Parallel.map(
                        all, crd -> choose(crd, policy, renews ? Reach.RENEW : creates ? Reach.CREATE : Reach.WARN))
                .stream()
                .flatMap(Optional::stream)
                .toList();
        chosen.forEach(crd -> catalog.expect(crd.body()));
        return chosen;
    }

    private Optional<ReleaseObject> choose(ReleaseObject crd, DeployRequest.Crds policy, Reach reach) {
        boolean creates = reach != Reach.WARN;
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
            throw Rejections.explained(crd, Map.of(), e);
        }
        if (live.isEmpty() && creates) {
            return Optional.of(crd);
        }
        if (live.isEmpty()) {
            events.warning(
                    crd.source() + ": " + crd.id() + " is not in the cluster",
                    Remedy.of("an upgrade creates it only with {}", UserOption.CRDS_CREATE));
        } else if (!spec(crd.body()).unmetBy(spec(live.get())).isEmpty()) {
            if (reach == Reach.RENEW && mayRenew(crd, live.get())) {
                return Optional.of(crd);
            }
            events.warning(
                    crd.source() + ": " + crd.id() + " is stale: the cluster's differs from the chart's",
                    Remedy.of("update it with {}", UserOption.CRDS_UPDATE));
        } else if (!Health.of(live.get()).isReady()) {
            waits.untilEstablished(List.of(crd.id().ref()));
        }
        return Optional.empty();
    }

    /** Not if objects are stored in a version that the chart lacks, or if it is somebody else's to change. */
    private boolean mayRenew(ReleaseObject crd, Map<String, Object> live) {
        List<String> dropped =
                new ArrayList<>(Tree.of(live, "status", "storedVersions").strings());
        Tree.of(crd.body(), "spec", "versions")
                .items()
                .forEach(version -> dropped.remove(version.at("name").string()));
        if (!dropped.isEmpty()) {
            events.warning(crd.source() + ": " + crd.id() + " is left as it is: objects may be stored in its version "
                    + String.join(", ", dropped) + ", which the chart's lacks");
            return false;
        }
        try {
            cluster.apply(crd.body(), FieldManager.AS_HELM.dryRun());
            return true;
        } catch (ApiException e) {
            List<Rejections.Conflict> conflicts = Rejections.conflictsIn(e);
            return !conflicts.isEmpty()
                    && conflicts.stream()
                            .allMatch(conflict -> conflict.manager().equals(FieldManager.HELM));
        }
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
