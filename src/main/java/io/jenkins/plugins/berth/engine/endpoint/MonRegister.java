package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The ConfigMap in which each monitor's address is recorded, in Rook's format, as it was when read. */
final class MonRegister {
    private static final String ADDRESSES = "data";
    private static final String HIGHEST_ID = "maxMonId";
    private static final String NODES = "mapping";
    private static final String EXTERNAL = "externalMons";

    private final Cluster cluster;
    private final ObjectRef ref;
    private final Optional<Map<String, Object>> object;
    private final Map<String, String> data;

    private MonRegister(Cluster cluster, ObjectRef ref, Optional<Map<String, Object>> object) {
        this.cluster = cluster;
        this.ref = ref;
        this.object = object;
        this.data = Tree.of(object.orElse(null), "data").stringMap();
    }

    static MonRegister read(Cluster cluster, String namespace) {
        ObjectRef ref = new ObjectRef("v1", "ConfigMap", namespace, "rook-ceph-mon-endpoints");
        return new MonRegister(cluster, ref, cluster.get(ref));
    }

    Optional<String> keeper() {
        return object.flatMap(new Keepers(cluster)::of)
                .or(() -> isFreshImport() ? Optional.of("Rook's import of an external cluster") : Optional.empty());
    }

    Set<String> ids() {
        return addresses().keySet();
    }

    /** Those that are reached at their recorded address with no Service: outside the cluster, or on a node's network. */
    Set<String> withoutService() {
        if (isFreshImport() || belongsToExternalCluster()) {
            return ids();
        }
        List<String> external = List.of(data.getOrDefault(EXTERNAL, "").strip().split("\\s*,\\s*"));
        return ids().stream()
                .filter(id -> external.contains(id) || usesHostNetwork(id))
                .collect(Collectors.toSet());
    }

    /** Rook's import script gives the record no owner, and a mapping that neither Berth nor the operator writes. */
    private boolean isFreshImport() {
        return data.getOrDefault(NODES, "").strip().equals("{}");
    }

    private boolean belongsToExternalCluster() {
        return Tree.of(object.orElse(null), "metadata", "ownerReferences").items().stream()
                .filter(owner -> owner.at("kind").string().equals("CephCluster"))
                .map(owner -> new ObjectRef(
                        owner.at("apiVersion").string(),
                        "CephCluster",
                        ref.namespace(),
                        owner.at("name").string()))
                .flatMap(owner -> new Keepers(cluster).readIfPermitted(owner).stream())
                .anyMatch(owner -> Tree.of(owner, "spec", "external", "enable").isTrue());
    }

    Optional<Address> addressOf(String id) {
        return Optional.ofNullable(addresses().get(id));
    }

    private boolean usesHostNetwork(String id) {
        String nodes = data.getOrDefault(NODES, "");
        Tree node = Tree.of(nodes.isBlank() ? null : Json.read(nodes, ref + ", key " + NODES), "node", id, "Address");
        return addressOf(id)
                .filter(address -> address.host().equals(node.string()))
                .isPresent();
    }

    /** Adds to what is recorded; a conflict if that has changed since it was read. */
    boolean record(Map<String, Address> mons, WriteOptions options) {
        Map<String, Address> all = addresses();
        all.putAll(mons);
        if (all.equals(addresses())) {
            return false;
        }
        Map<String, String> changed = new TreeMap<>(data);
        changed.put(ADDRESSES, all.entrySet().stream().map(Object::toString).collect(Collectors.joining(",")));
        changed.put(HIGHEST_ID, Long.toString(highestId(all.keySet())));
        changed.putIfAbsent(NODES, "{\"node\":{}}");
        Map<String, Object> written = new HashMap<>(object.orElseGet(this::blank));
        written.put("data", changed);
        if (object.isPresent()) {
            cluster.update(written, options);
        } else {
            cluster.create(written, options);
        }
        return true;
    }

    @Override
    public String toString() {
        return ref.toString();
    }

    private Map<String, Object> blank() {
        Map<String, Object> metadata = Map.of("namespace", ref.namespace(), "name", ref.name());
        return Map.of("apiVersion", ref.apiVersion(), "kind", ref.kind(), "metadata", metadata);
    }

    private Map<String, Address> addresses() {
        Map<String, Address> addresses = new TreeMap<>();
        for (String entry : data.getOrDefault(ADDRESSES, "").split(",", -1)) {
            if (!entry.isBlank()) {
                String[] parts = entry.strip().split("=", 2);
                Optional<Address> address = parts.length == 2 ? Address.parse(parts[1]) : Optional.empty();
                Checks.that(address.isPresent(), ref + ", key data: \"" + entry.strip() + "\" is not ID=IP:PORT");
                Checks.that(
                        addresses.put(parts[0], address.orElseThrow()) == null,
                        ref + ", key data: monitor " + parts[0] + " is listed twice");
            }
        }
        return addresses;
    }

    /** Rook numbers monitors a, b, ... z, aa from 0, and never uses a number again. */
    private long highestId(Set<String> ids) {
        String before = data.getOrDefault(HIGHEST_ID, "");
        return ids.stream()
                .filter(id -> id.matches("[a-z]{1,6}"))
                .mapToLong(id -> id.chars().reduce(0, (number, letter) -> number * 26 + letter - 'a' + 1) - 1L)
                .reduce(before.matches("\\d{1,9}") ? Long.parseLong(before) : -1, Math::max);
    }
}
