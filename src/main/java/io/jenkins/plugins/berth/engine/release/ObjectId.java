package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;

/**
 * Names an object of a release.
 *
 * @param namespace empty for an object of the whole cluster
 */
public record ObjectId(String apiVersion, String kind, String namespace, String name) implements Serializable {
    /** The same for every version under which the server offers the object. */
    String identity() {
        return group() + "/" + kind + "/" + namespace + "/" + name;
    }

    String group() {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    boolean isSecret() {
        return kind.equals("Secret") && group().isEmpty();
    }

    boolean isDefinition() {
        return kind.equals("CustomResourceDefinition") && group().equals("apiextensions.k8s.io");
    }

    /** For example {@code Deployment prod/shop}. */
    @Override
    public String toString() {
        return kind + " " + (namespace.isEmpty() ? "" : namespace + "/") + name;
    }
}
