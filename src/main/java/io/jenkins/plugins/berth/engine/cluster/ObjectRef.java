package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.Serializable;
import java.util.Map;

/**
 * Names one object.
 *
 * @param namespace empty for an object that has none; ignored in requests for kinds that are not namespaced
 */
public record ObjectRef(String apiVersion, String kind, String namespace, String name) implements Serializable {
    public static ObjectRef of(Map<String, ?> object) {
        return new ObjectRef(
                Tree.of(object, "apiVersion").string(),
                Tree.of(object, "kind").string(),
                Tree.of(object, "metadata", "namespace").string(),
                Tree.of(object, "metadata", "name").string());
    }

    /** Empty for the core group. */
    public String group() {
        return groupOf(apiVersion);
    }

    public ObjectRef in(String otherNamespace) {
        return new ObjectRef(apiVersion, kind, otherNamespace, name);
    }

    /** The same for every API version through which the object can be seen. */
    public String identity() {
        return group() + "/" + kind + "/" + namespace + "/" + name;
    }

    /** Such as {@code Deployment prod/shop}. */
    @Override
    public String toString() {
        return kind + " " + (namespace.isEmpty() ? "" : namespace + "/") + name;
    }

    static String groupOf(String apiVersion) {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }
}
