package io.jenkins.plugins.berth.engine.cluster;

import java.util.List;
import java.util.Optional;

/** The kinds that every cluster serves and nearly every operation needs, which therefore cost no request to find. */
final class StableKinds {
    private static final List<ApiResource> ALL = List.of(
            new ApiResource("v1", "Secret", "secrets", true),
            new ApiResource("v1", "ConfigMap", "configmaps", true),
            new ApiResource("v1", "Service", "services", true),
            new ApiResource("v1", "Pod", "pods", true),
            new ApiResource("v1", "Namespace", "namespaces", false),
            new ApiResource(Leases.API_VERSION, Leases.KIND, "leases", true));

    private StableKinds() {}

    static Optional<ApiResource> find(String apiVersion, String kind) {
        return ALL.stream()
                .filter(resource ->
                        resource.kind().equals(kind) && resource.apiVersion().equals(apiVersion))
                .findFirst();
    }
}
