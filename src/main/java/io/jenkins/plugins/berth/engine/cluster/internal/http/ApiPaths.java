package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.jenkins.plugins.berth.engine.cluster.ApiResource;

/** Where the API server serves things. */
public final class ApiPaths {
    private ApiPaths() {}

    /** An empty namespace means all of them. */
    public static String ofCollection(ApiResource resource, String namespace) {
        String scope = resource.namespaced() && !namespace.isEmpty() ? "/namespaces/" + Request.segment(namespace) : "";
        return ofVersion(resource.apiVersion()) + scope + "/" + resource.plural();
    }

    public static String ofVersion(String apiVersion) {
        int slash = apiVersion.indexOf('/');
        return slash <= 0
                ? "/api/" + Request.segment(apiVersion)
                : "/apis/" + Request.segment(apiVersion.substring(0, slash)) + "/"
                        + Request.segment(apiVersion.substring(slash + 1));
    }
}
