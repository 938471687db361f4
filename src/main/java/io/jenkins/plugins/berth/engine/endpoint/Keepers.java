package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.UnknownKindException;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Map;
import java.util.Optional;

/** Finds out who, other than Berth, looks after an object. */
record Keepers(Cluster cluster) {
    /** Such as {@code CephCluster rook-ceph} or {@code Helm release db}. */
    Optional<String> of(Map<String, Object> object) {
        Tree metadata = Tree.of(object, "metadata");
        // Berth's own owner references are never a controller's, but Rook's are not either.
        boolean ours = metadata.at("annotations", Service.MADE_FOR).exists();
        return metadata.at("ownerReferences").items().stream()
                .filter(owner -> !ours || owner.at("controller").isTrue())
                .filter(owner -> isAlive(owner, metadata.at("namespace").string()))
                .map(owner -> owner.at("kind").string() + " " + owner.at("name").string())
                .findFirst()
                .or(() -> metadata.at("annotations", "meta.helm.sh/release-name")
                        .nonEmptyString()
                        .map(release -> "Helm release " + release));
    }

    /** An operator's resource; empty also if the operator is not installed, or the resource may not be read. */
    Optional<Map<String, Object>> readIfPermitted(ObjectRef resource) {
        try {
            return cluster.get(resource);
        } catch (UnknownKindException noOperator) {
            return Optional.empty();
        } catch (ApiException e) {
            if (e.isForbidden()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private boolean isAlive(Tree owner, String namespace) {
        ObjectRef ref = new ObjectRef(
                owner.at("apiVersion").string(),
                owner.at("kind").string(),
                namespace,
                owner.at("name").string());
        try {
            return cluster.get(ref)
                    .filter(live -> Tree.of(live, "metadata", "uid").equals(owner.at("uid")))
                    .isPresent();
        } catch (UnknownKindException operatorWasRemoved) {
            return false;
        } catch (ApiException e) {
            if (e.isForbidden()) {
                // Had the owner gone, the garbage collector would have taken this object too.
                return true;
            }
            throw e;
        }
    }
}
