package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.util.Map;
import java.util.Optional;

/** The label and annotations by which Helm knows a release's objects. */
public record Ownership(ReleaseId release) {
    private static final String MANAGED_BY = "app.kubernetes.io/managed-by";
    static final String NAME = "meta.helm.sh/release-name";
    private static final String NAMESPACE = "meta.helm.sh/release-namespace";

    public ReleaseObject claim(ReleaseObject object) {
        Map<String, Object> body = MapEdits.with(object.body(), "Helm", "metadata", "labels", MANAGED_BY);
        body = MapEdits.with(body, release.name(), "metadata", "annotations", NAME);
        return object.withBody(MapEdits.with(body, release.namespace(), "metadata", "annotations", NAMESPACE));
    }

    public boolean isOurs(Map<String, Object> live) {
        return owner(live).equals(Optional.of(release.toString()));
    }

    /** The release that the object belongs to, if that is not this one. */
    public Optional<String> otherOwner(Map<String, Object> live) {
        return owner(live).filter(owner -> !owner.equals(release.toString()));
    }

    public static boolean isKept(Map<String, Object> object) {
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

    /** A hook's object is deleted and made again, which must never happen to another release's. */
    public Optional<String> obstacleToHook(ReleaseObject hook, Map<String, Object> live) {
        return otherOwner(live)
                .map(owner -> hook.source() + ": hook " + hook.id() + " would replace an object of release " + owner
                        + "; rename it");
    }
}
