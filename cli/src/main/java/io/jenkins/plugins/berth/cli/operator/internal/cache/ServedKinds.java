package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.fabric8.kubernetes.api.model.APIResource;
import io.fabric8.kubernetes.api.model.APIResourceList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Discovery, remembered. A miss asks again, since a playbook may have just created the definition. */
public final class ServedKinds {
    private final KubernetesClient client;
    private final Map<String, List<ServedKind>> byApiVersion = new ConcurrentHashMap<>();

    public ServedKinds(KubernetesClient client) {
        this.client = client;
    }

    public Optional<ServedKind> of(Kind kind) {
        return find(kind.apiVersion(), served -> served.kind().equals(kind));
    }

    public Optional<ServedKind> at(ApiPath path) {
        return find(path.apiVersion(), served -> served.plural().equals(path.plural()));
    }

    private Optional<ServedKind> find(String apiVersion, Predicate<ServedKind> wanted) {
        return byApiVersion.getOrDefault(apiVersion, List.of()).stream()
                .filter(wanted)
                .findFirst()
                .or(() -> discover(apiVersion).stream().filter(wanted).findFirst());
    }

    private List<ServedKind> discover(String apiVersion) {
        APIResourceList list = client.getApiResources(apiVersion);
        List<APIResource> resources = list == null ? List.of() : list.getResources();
        List<String> names = resources.stream().map(APIResource::getName).toList();
        List<ServedKind> kinds = resources.stream()
                .filter(resource -> !resource.getName().contains("/"))
                .map(resource -> new ServedKind(
                        Kind.of(apiVersion, resource.getKind()),
                        resource.getName(),
                        resource.getNamespaced(),
                        resource.getVerbs().contains("watch"),
                        names.contains(resource.getName() + "/status")))
                .toList();
        byApiVersion.put(apiVersion, kinds);
        return kinds;
    }
}
