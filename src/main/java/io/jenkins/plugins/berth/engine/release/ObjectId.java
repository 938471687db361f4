package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.Serializable;
import java.util.Map;

/**
 * Names an object of a release.
 *
 * @param namespace empty for an object of the whole cluster
 */
public record ObjectId(String apiVersion, String kind, String namespace, String name) implements Serializable {
    static ObjectId of(Map<String, Object> object) {
        Tree metadata = Tree.of(object, "metadata");
        return new ObjectId(
                Tree.of(object, "apiVersion").string(),
                Tree.of(object, "kind").string(),
                metadata.at("namespace").text(),
                metadata.at("name").text());
    }

    ObjectRef ref() {
        return new ObjectRef(apiVersion, kind, namespace, name);
    }

    /** The same for every version under which the server offers the object. */
    String identity() {
        return ref().identity();
    }

    boolean isComplete() {
        return !apiVersion.isEmpty() && !kind.isEmpty() && !name.isEmpty();
    }

    boolean isSecret() {
        return is("", "Secret");
    }

    boolean isJob() {
        return is("batch", "Job");
    }

    boolean runsOnce() {
        return isJob() || is("", "Pod");
    }

    boolean isNamespaceOf(ReleaseId release) {
        return is("", "Namespace") && name.equals(release.namespace());
    }

    boolean isDefinition() {
        return is("apiextensions.k8s.io", "CustomResourceDefinition");
    }

    private boolean is(String group, String wantedKind) {
        return kind.equals(wantedKind) && ref().group().equals(group);
    }

    /** For example {@code Deployment prod/shop}. */
    @Override
    public String toString() {
        return ref().toString();
    }
}
