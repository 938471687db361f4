package io.jenkins.plugins.berth.engine.cluster;

/** A kind that the cluster serves, in one API version. */
public record ApiResource(String apiVersion, String kind, String plural, boolean namespaced) {
    /** Empty for the core group. */
    public String group() {
        return ObjectRef.groupOf(apiVersion);
    }

    /** An empty namespace means all of them. */
    String collectionPath(String namespace) {
        String scope = namespaced && !namespace.isEmpty() ? "/namespaces/" + Request.segment(namespace) : "";
        return pathOf(apiVersion) + scope + "/" + plural;
    }

    static String pathOf(String apiVersion) {
        String group = ObjectRef.groupOf(apiVersion);
        return group.isEmpty()
                ? "/api/" + Request.segment(apiVersion)
                : "/apis/" + Request.segment(group) + "/" + Request.segment(apiVersion.substring(group.length() + 1));
    }
}
