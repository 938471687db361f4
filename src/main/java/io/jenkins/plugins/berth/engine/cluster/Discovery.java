package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.internal.http.ApiPaths;
import io.jenkins.plugins.berth.engine.cluster.internal.http.Request;
import io.jenkins.plugins.berth.engine.cluster.internal.http.RetryingCalls;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Which kinds the cluster serves. What it learns is kept, and asked again when a kind is missed. Thread-safe. */
public final class Discovery {
    private static final String AGGREGATED =
            "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";

    private final RetryingCalls calls;
    private final Map<String, List<ApiResource>> byApiVersion = new ConcurrentHashMap<>();
    private @Nullable List<String> apiVersions;
    private volatile @Nullable String version;

    Discovery(RetryingCalls calls) {
        this.calls = calls;
    }

    /** The server's version, such as {@code v1.34.3}. */
    public String serverVersion() {
        String known = version;
        if (known == null) {
            known = Tree.of(calls.object(new Request("GET", "/version", "read the cluster's version")), "gitVersion")
                    .string();
            version = known;
        }
        return known;
    }

    /** Every API version, such as {@code apps/v1}; the versions of a group come in the server's order of preference. */
    public synchronized List<String> apiVersions() {
        if (apiVersions == null) {
            List<String> found = new ArrayList<>();
            readGroups("/api", found);
            readGroups("/apis", found);
            apiVersions = List.copyOf(found);
        }
        return apiVersions;
    }

    /** Every kind in every API version. */
    public List<ApiResource> resources() {
        return apiVersions().stream()
                .flatMap(apiVersion -> resourcesIfAvailable(apiVersion).stream())
                .toList();
    }

    public Optional<ApiResource> find(String apiVersion, String kind) {
        return StableKinds.find(apiVersion, kind)
                .or(() -> among(byApiVersion.getOrDefault(apiVersion, List.of()), kind))
                .or(() -> findAfresh(apiVersion, kind));
    }

    /** The kind in whichever version of its group the server prefers. */
    public Optional<ApiResource> findInGroup(String group, String kind) {
        return resources().stream()
                .filter(resource ->
                        resource.group().equals(group) && resource.kind().equals(kind))
                .findFirst();
    }

    /** Throws {@link UnknownKindException} if the kind is not served. */
    public ApiResource require(String apiVersion, String kind) {
        return find(apiVersion, kind).orElseThrow(() -> unknown(apiVersion, kind));
    }

    /** Forgets what is known, as is needed after CRDs have changed. */
    public synchronized void refresh() {
        apiVersions = null;
        byApiVersion.clear();
    }

    private UnknownKindException unknown(String apiVersion, String kind) {
        String advice = findInGroup(ObjectRef.groupOf(apiVersion), kind)
                .map(other -> "it has that kind in " + other.apiVersion())
                .orElse("if it is a custom resource, install its CRD first");
        return new UnknownKindException(
                "the cluster has no kind \"" + kind + "\" in version \"" + apiVersion + "\"; " + advice);
    }

    /** Synchronized, so that many threads that miss one kind ask once. */
    private synchronized Optional<ApiResource> findAfresh(String apiVersion, String kind) {
        if (apiVersion.isEmpty() || kind.isEmpty()) {
            throw new BerthException("an object needs an apiVersion and a kind");
        }
        return among(byApiVersion.getOrDefault(apiVersion, List.of()), kind)
                .or(() -> among(readResources(calls, apiVersion), kind));
    }

    private static Optional<ApiResource> among(List<ApiResource> resources, String kind) {
        return resources.stream()
                .filter(resource -> resource.kind().equals(kind))
                .findFirst();
    }

    /** An extension server that is down, as metrics often is, must not stop work on other kinds. */
    private List<ApiResource> resourcesIfAvailable(String apiVersion) {
        List<ApiResource> known = byApiVersion.get(apiVersion);
        try {
            return known != null
                    ? known
                    : readResources(calls.retrying(() -> Deadline.after(Duration.ZERO), calls.timeout()), apiVersion);
        } catch (ApiException | UnreachableException e) {
            return List.of();
        }
    }

    private List<ApiResource> readResources(RetryingCalls through, String apiVersion) {
        Request request = new Request("GET", ApiPaths.ofVersion(apiVersion), "discover the kinds of " + apiVersion);
        Map<String, Object> answer;
        try {
            answer = through.object(request);
        } catch (ApiException e) {
            if (!e.isNotFound()) {
                throw e;
            }
            answer = Map.of();
        }
        List<ApiResource> resources = Tree.of(answer, "resources").items().stream()
                .filter(item -> !item.at("name").string().contains("/"))
                .map(item -> new ApiResource(
                        apiVersion,
                        item.at("kind").string(),
                        item.at("name").string(),
                        item.at("namespaced").isTrue()))
                .toList();
        byApiVersion.put(apiVersion, resources);
        return resources;
    }

    private void readGroups(String path, List<String> found) {
        Map<String, Object> answer =
                calls.object(new Request("GET", path, "discover the cluster's APIs").header("Accept", AGGREGATED));
        for (Tree group : Tree.of(answer, "items").items()) {
            String name = group.at("metadata", "name").string();
            for (Tree served : group.at("versions").items()) {
                String apiVersion = (name.isEmpty() ? "" : name + "/")
                        + served.at("version").string();
                found.add(apiVersion);
                byApiVersion.put(apiVersion, aggregatedResources(apiVersion, served));
            }
        }
        // Before Kubernetes 1.30 the answer names only the versions.
        found.addAll(Tree.of(answer, "versions").strings());
        for (Tree group : Tree.of(answer, "groups").items()) {
            group.at("versions")
                    .items()
                    .forEach(served -> found.add(served.at("groupVersion").string()));
        }
    }

    private static List<ApiResource> aggregatedResources(String apiVersion, Tree served) {
        return served.at("resources").items().stream()
                .map(item -> new ApiResource(
                        apiVersion,
                        item.at("responseKind", "kind").string(),
                        item.at("resource").string(),
                        item.at("scope").string().equals("Namespaced")))
                .filter(resource -> !resource.kind().isEmpty())
                .toList();
    }
}
