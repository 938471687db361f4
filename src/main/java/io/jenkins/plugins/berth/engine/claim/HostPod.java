package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.inventory.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pod that stands for a process on a host. */
public final class HostPod {
    private static final String HOST_NAME = "kansible.fabric8.io/host-name";
    private static final String HOST_ADDRESS = "kansible.fabric8.io/host-address";
    private static final String SOURCE = "berth.jenkins.io/inventory-from";
    private static final int MOST_OWNERS = 8;

    private final Cluster cluster;
    private final Map<String, Object> pod;

    private HostPod(Cluster cluster, Map<String, Object> pod) {
        this.cluster = cluster;
        this.pod = pod;
    }

    public static HostPod named(String name, Cluster cluster, String namespace) {
        ObjectRef pod = new ObjectRef("v1", "Pod", namespace, name);
        return new HostPod(cluster, cluster.get(pod).orElseThrow(() -> new BerthException("there is no " + pod)));
    }

    /** The running pods that have a host of the pool, and are not being deleted. */
    public static List<HostPod> running(Cluster cluster, String namespace, String labelSelector, String pool) {
        return cluster
                .list(Query.of("v1", "Pod")
                        .in(namespace)
                        .labelled(labelSelector)
                        .where("status.phase=Running"))
                .stream()
                .filter(pod -> !Tree.of(pod, "metadata", "deletionTimestamp").exists())
                .map(pod -> new HostPod(cluster, pod))
                .filter(pod -> !pod.host().isEmpty()
                        && pod.annotation(ClaimLease.POOL)
                                .string(ClaimRequest.DEFAULT_POOL)
                                .equals(pool))
                .toList();
    }

    public String name() {
        return ObjectRef.of(pod).name();
    }

    /** Empty unless it has claimed a host. */
    public String host() {
        return annotation(HOST_NAME).string();
    }

    public Holder holder() {
        return Holder.ofPod(ObjectRef.of(pod), uid());
    }

    /** The TCP ports that its containers declare. */
    public List<Integer> ports() {
        return Tree.of(pod, "spec", "containers").items().stream()
                .flatMap(container -> container.at("ports").items().stream())
                .filter(port -> port.at("protocol").string("TCP").equals("TCP"))
                .map(port -> (int) port.at("containerPort").number(0))
                .distinct()
                .toList();
    }

    /** The inventory in an annotation of the pod or its owners. The outermost wins, as that is what people edit. */
    public Optional<ClusterInventory> inventory() {
        return withOwners().stream()
                .filter(object -> ClusterInventory.annotationOf(object).isPresent())
                .reduce((inner, outer) -> outer)
                .map(object -> new ClusterInventory(ObjectRef.of(object), ""));
    }

    /** Records the pod's host, and which inventory that came from: null for a file. */
    public void annotate(Host host, String pool, @Nullable ClusterInventory source) {
        Map<String, @Nullable Object> annotations = new HashMap<>();
        annotations.put(HOST_NAME, host.name());
        annotations.put(HOST_ADDRESS, host.address().orElse(""));
        annotations.put(ClaimLease.POOL, pool);
        annotations.put(SOURCE, source == null ? null : source.toString());
        cluster.patch(
                ObjectRef.of(pod), Patch.merge(Map.of("metadata", Map.of("uid", uid(), "annotations", annotations))));
    }

    /** Whether its host may have come from that inventory (null for a file), and so can be judged by it. */
    public boolean takesHostFrom(@Nullable ClusterInventory source) {
        Optional<String> recorded = annotation(SOURCE).nonEmptyString();
        if (recorded.isPresent()) {
            return source != null && recorded.get().equals(source.toString());
        }
        return source == null
                || !source.isWorkload()
                || withOwners().stream().anyMatch(object -> ObjectRef.of(object)
                        .identity()
                        .equals(source.object().identity()));
    }

    /** False if the pod has gone or changed since it was read, as it may have another host by now. */
    public boolean delete() {
        String version = Tree.of(pod, "metadata", "resourceVersion").string();
        try {
            return cluster.delete(ObjectRef.of(pod), DeleteOptions.BACKGROUND.ifResourceVersion(version));
        } catch (ApiException e) {
            if (!e.isConflict()) {
                throw e;
            }
            return cluster.get(ObjectRef.of(pod))
                    .map(now -> new HostPod(cluster, now))
                    .filter(now -> now.uid().equals(uid()) && now.host().equals(host()))
                    .map(HostPod::delete)
                    .orElse(false);
        }
    }

    private List<Map<String, Object>> withOwners() {
        return Stream.iterate(Optional.of(pod), Optional::isPresent, object -> object.flatMap(this::controllerOf))
                .limit(MOST_OWNERS)
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Map<String, Object>> controllerOf(Map<String, Object> object) {
        return Tree.of(object, "metadata", "ownerReferences").items().stream()
                .filter(owner -> owner.at("controller").isTrue())
                .findFirst()
                .flatMap(owner -> cluster.get(new ObjectRef(
                        owner.at("apiVersion").string(),
                        owner.at("kind").string(),
                        ObjectRef.of(pod).namespace(),
                        owner.at("name").string())));
    }

    private String uid() {
        return Tree.of(pod, "metadata", "uid").string();
    }

    private Tree annotation(String name) {
        return Tree.of(pod, "metadata", "annotations", name);
    }
}
