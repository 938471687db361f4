package io.jenkins.plugins.berth.engine.cluster;

/** A kind that the cluster serves, in one API version. */
public record ApiResource(String apiVersion, String kind, String plural, boolean namespaced) {
    /** Empty for the core group. */
    public String group() {
        return ObjectRef.groupOf(apiVersion);
    }
}
