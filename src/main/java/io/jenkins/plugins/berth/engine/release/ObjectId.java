package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import java.io.Serializable;

/**
 * Names an object of a release.
 *
 * @param namespace empty for an object of the whole cluster
 */
public record ObjectId(String apiVersion, String kind, String namespace, String name) implements Serializable {
    public ObjectRef ref() {
        return new ObjectRef(apiVersion, kind, namespace, name);
    }

    /** The same for every version under which the server offers the object. */
    public String identity() {
        return ref().identity();
    }

    /** For example {@code Deployment prod/shop}. */
    @Override
    public String toString() {
        return ref().toString();
    }
}
