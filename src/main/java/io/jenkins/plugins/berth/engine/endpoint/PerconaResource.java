package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What a {@code PerconaServerMongoDB} says of how its clients connect. Without one, it says nothing. */
record PerconaResource(ReplsetRequest request, Tree spec) {
    static final String KIND = "PerconaServerMongoDB";

    static PerconaResource read(Cluster cluster, String namespace, ReplsetRequest request) {
        ObjectRef ref = new ObjectRef("psmdb.percona.com/v1", KIND, namespace, request.cluster);
        Optional<Map<String, Object>> found =
                request.selector.isEmpty() ? new Keepers(cluster).readIfPermitted(ref) : Optional.empty();
        PerconaResource resource = new PerconaResource(request, Tree.of(found.orElse(null), "spec"));
        List<String> names =
                resource.replsets().map(each -> each.at("name").string()).toList();
        Checks.that(
                names.isEmpty() || resource.isSharded() || names.contains(request.replset),
                resource + " has no replica set " + request.replset + "; it has " + String.join(", ", names));
        return resource;
    }

    boolean exists() {
        return spec.exists();
    }

    boolean isSharded() {
        return spec.at("sharding", "enabled").isTrue();
    }

    /** The operator's Services in front of mongos: one for all its pods, or one for each. */
    List<String> mongosServices() {
        Tree mongos = spec.at("sharding", "mongos");
        String name = request.cluster + "-mongos";
        return mongos.at("expose", "servicePerPod").isTrue()
                ? LongStream.range(0, Math.max(1, mongos.at("size").number(1)))
                        .mapToObj(index -> name + "-" + index)
                        .toList()
                : List.of(name);
    }

    String dnsSuffix() {
        return request.dnsSuffix.equals(ReplsetRequest.USUAL_DNS_SUFFIX)
                ? spec.at("clusterServiceDNSSuffix").nonEmptyString().orElse(request.dnsSuffix)
                : request.dnsSuffix;
    }

    /** The name of a member inside the Kubernetes cluster. */
    String hostOf(PodName pod, String namespace) {
        String service = mode().equals("ServiceMesh") ? "" : request.headlessName() + ".";
        return pod + "." + service + namespace + "." + dnsSuffix();
    }

    /** The address that the resource gives a member for the request's clients, in place of its Service's. */
    Optional<Address> addressOf(PodName pod, int port) {
        return horizonOf(pod)
                .or(() -> override(pod).at("host").nonEmptyString())
                .map(host -> Address.parse(host).orElse(new Address(host, port)));
    }

    /** Only clients from outside use a horizon: that named {@code external}, or else the first by name. */
    Optional<String> horizonOf(PodName pod) {
        SortedMap<String, String> horizons =
                new TreeMap<>(replset().at("splitHorizons", pod.toString()).stringMap());
        horizons.putAll(override(pod).at("horizons").stringMap());
        return horizons.isEmpty() || !request.isExternal()
                ? Optional.empty()
                : Optional.ofNullable(horizons.getOrDefault("external", horizons.get(horizons.firstKey())));
    }

    /** Whether the operator registers the members under the addresses of their Services. */
    boolean registersServices() {
        return mode().equals("External");
    }

    String mode() {
        return spec.at("clusterServiceDNSMode").nonEmptyString().orElse("Internal");
    }

    @Override
    public String toString() {
        return KIND + " " + request.cluster;
    }

    private Tree override(PodName pod) {
        return replset().at("replsetOverrides", pod.toString());
    }

    private Tree replset() {
        return replsets()
                .filter(each -> each.at("name").string().equals(request.replset))
                .findFirst()
                .orElse(Tree.of(null));
    }

    private Stream<Tree> replsets() {
        return spec.at("replsets").items().stream();
    }
}
