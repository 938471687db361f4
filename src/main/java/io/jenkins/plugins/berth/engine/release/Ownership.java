package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Map;
import java.util.Optional;

/** The label and annotations by which Helm knows a release's objects. */
record Ownership(ReleaseId release) {
    private static final String MANAGED_BY = "app.kubernetes.io/managed-by";
    private static final String NAME = "meta.helm.sh/release-name";
    private static final String NAMESPACE = "meta.helm.sh/release-namespace";

    ReleaseObject claim(ReleaseObject object) {
        Map<String, Object> body = Edits.with(object.body(), "Helm", "metadata", "labels", MANAGED_BY);
        body = Edits.with(body, release.name(), "metadata", "annotations", NAME);
        return object.withBody(Edits.with(body, release.namespace(), "metadata", "annotations", NAMESPACE));
    }

    boolean isOurs(Map<String, Object> live) {
        return owner(live).equals(Optional.of(release.toString()));
    }

    /** The release that the object belongs to, if that is not this one. */
    Optional<String> otherOwner(Map<String, Object> live) {
        return owner(live).filter(owner -> !owner.equals(release.toString()));
    }

    static boolean isKept(Map<String, Object> object) {
        String policy = Tree.of(object, "metadata", "annotations", "helm.sh/resource-policy")
                .string();
        return policy.strip().equalsIgnoreCase("keep");
    }

    private static Optional<String> owner(Map<String, Object> live) {
        Tree annotations = Tree.of(live, "metadata", "annotations");
        return annotations
                .at(NAME)
                .nonEmptyString()
                .map(name -> annotations.at(NAMESPACE).string() + "/" + name);
    }
}
