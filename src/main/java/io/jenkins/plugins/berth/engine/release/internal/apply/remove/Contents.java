package io.jenkins.plugins.berth.engine.release.internal.apply.remove;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.UnknownKindException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds what would be lost with a namespace or a volume, though it is not to be deleted. */
record Contents(Cluster cluster, ReleaseId release, Set<String> leaving) {
    private static final Set<String> DERIVED_KINDS =
            Set.of("Event", "Endpoints", "EndpointSlice", "PodMetrics", "PackageManifest");
    private static final Set<String> IN_EVERY_NAMESPACE = Set.of(
            "ServiceAccount default",
            "ConfigMap kube-root-ca.crt",
            "ConfigMap openshift-service-ca.crt",
            "ConfigMap istio-ca-root-cert");

    /** The reason to keep it, if there is one. */
    Optional<String> reasonToKeep(ObjectId id, Map<String, Object> live) {
        try {
            Optional<ObjectRef> held = Kind.NAMESPACE.is(id)
                    ? inNamespace(id.name())
                    : Kind.VOLUME.is(id) ? claimOn(live) : Optional.empty();
            return held.map(object -> "it holds " + object + ", which would be lost with it");
        } catch (ApiException e) {
            return Optional.of("it may hold things that are not the release's: " + e.getMessage());
        }
    }

    private Optional<ObjectRef> claimOn(Map<String, Object> volume) {
        Tree claim = Tree.of(volume, "spec", "claimRef");
        return claim.at("name")
                .nonEmptyString()
                .map(name -> new ObjectRef(
                        "v1", "PersistentVolumeClaim", claim.at("namespace").string(), name))
                .filter(ref ->
                        !leaving.contains(ref.identity()) && cluster.get(ref).isPresent());
    }

    private Optional<ObjectRef> inNamespace(String namespace) {
        Set<String> seen = new HashSet<>();
        return cluster.discovery().resources().stream()
                .filter(kind -> kind.namespaced()
                        && !DERIVED_KINDS.contains(kind.kind())
                        && seen.add(kind.group() + "/" + kind.kind()))
                .map(kind -> list(
                        Query.of(kind.apiVersion(), kind.kind()).in(namespace).metadataOnly()))
                .flatMap(objects -> objects.stream().filter(this::wouldBeLost))
                .map(ObjectRef::of)
                .findFirst();
    }

    private List<Map<String, Object>> list(Query query) {
        try {
            return cluster.list(query);
        } catch (ApiException e) {
            // Some kinds, such as access reviews, are only ever sent.
            if (e.code() == 405 || e.isNotFound()) {
                return List.of();
            }
            throw e;
        } catch (UnknownKindException gone) {
            return List.of();
        }
    }

    private boolean wouldBeLost(Map<String, Object> object) {
        ObjectRef ref = ObjectRef.of(object);
        Tree metadata = Tree.of(object, "metadata");
        boolean bookkeeping = ref.namespace().equals(release.namespace())
                && (ref.name().startsWith("sh.helm.release.v1." + release.name() + ".v")
                        || ref.name().equals("berth.release." + release.name())
                        || ref.name().startsWith("berth.waiting."));
        return !leaving.contains(ref.identity())
                && !bookkeeping
                && !IN_EVERY_NAMESPACE.contains(ref.kind() + " " + ref.name())
                && !metadata.at("deletionTimestamp").exists()
                && metadata.at("ownerReferences").list().isEmpty()
                && !metadata.at("annotations", "helm.sh/hook").exists();
    }
}
