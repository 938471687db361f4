package io.jenkins.plugins.berth.engine.chart.manifests.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Applies a strategic merge patch as kustomize does. The lists that Kubernetes' own kinds merge by a key are known by
 * their names, so no cluster is needed; any other list is replaced.
 */
final class StrategicMerge {
    private static final String DIRECTIVE = "$patch";
    private static final Map<String, String> KEYS = Map.ofEntries(
            Map.entry("containers", "name"),
            Map.entry("initContainers", "name"),
            Map.entry("ephemeralContainers", "name"),
            Map.entry("env", "name"),
            Map.entry("volumes", "name"),
            Map.entry("spec.imagePullSecrets", "name"),
            Map.entry("schedulingGates", "name"),
            Map.entry("resourceClaims", "name"),
            Map.entry("ServiceAccount.secrets", "name"),
            Map.entry("webhooks", "name"),
            Map.entry("volumeMounts", "mountPath"),
            Map.entry("volumeDevices", "devicePath"),
            Map.entry("hostAliases", "ip"),
            Map.entry("ownerReferences", "uid"),
            Map.entry("topologySpreadConstraints", "topologyKey"),
            Map.entry("containers.ports", "containerPort"),
            Map.entry("initContainers.ports", "containerPort"),
            Map.entry("spec.ports", "port"));

    private final boolean builtIn;
    private final String place;

    private StrategicMerge(boolean builtIn, String place) {
        this.builtIn = builtIn;
        this.place = place;
    }

    /** Empty if the patch deletes the object. A patch never changes what identifies it. */
    static Optional<Map<String, Object>> apply(Map<String, Object> object, Map<String, Object> patch, String place) {
        if (asks(patch, "delete")) {
            return Optional.empty();
        }
        Map<String, Object> own = Tree.copy(patch);
        Map<String, Object> identity =
                new LinkedHashMap<>(Tree.of(object, "metadata").map());
        identity.keySet().retainAll(Set.of("name", "namespace"));
        Tree.of(own, "metadata").map().keySet().removeAll(Set.of("name", "namespace"));
        String kind = Tree.of(object, "kind").string();
        Tree.mergeInto(
                own, Map.of("apiVersion", Tree.of(object, "apiVersion").string(), "kind", kind, "metadata", identity));
        String group = PatchTarget.group(Tree.of(object));
        boolean builtIn = !group.contains(".") || group.endsWith(".k8s.io");
        return Optional.of(new StrategicMerge(builtIn, place).map(object, own, kind));
    }

    private Map<String, Object> map(Map<String, Object> base, Map<String, Object> patch, String name) {
        Map<String, Object> merged = new LinkedHashMap<>(asks(patch, "replace") ? Map.of() : base);
        patch.forEach((key, value) -> {
            Tree below = Tree.of(merged.get(key));
            if (value == null || asks(value, "delete")) {
                merged.remove(key);
            } else if (value instanceof Map) {
                merged.put(key, map(below.map(), Tree.of(value).map(), key));
            } else if (value instanceof List) {
                merged.put(key, list(below.list(), Tree.of(value).list(), name, key));
            } else if (!key.equals(DIRECTIVE)) {
                merged.put(key, value);
            }
        });
        return merged;
    }

    /** The patch's items come first, then those that it does not mention. */
    private List<Object> list(List<Object> base, List<Object> patch, String parent, String name) {
        List<Object> items = new ArrayList<>(patch);
        boolean replaced = items.removeIf(item -> Map.of(DIRECTIVE, "replace").equals(item));
        String key = builtIn ? KEYS.getOrDefault(parent + "." + name, KEYS.get(name)) : null;
        if (builtIn && !replaced && name.equals("finalizers")) {
            return Stream.concat(items.stream(), base.stream()).distinct().toList();
        }
        if (key == null || replaced) {
            return items;
        }
        List<Object> rest = new ArrayList<>(base);
        List<Object> merged = new ArrayList<>();
        for (Object item : items) {
            if (!Tree.of(item, key).exists()) {
                throw new BerthException(
                        place + ": each item of " + name + " needs its " + key + ", by which it is merged");
            }
            Optional<Object> same =
                    rest.stream().filter(other -> isSame(item, other, key)).findFirst();
            Map<String, Object> both =
                    map(Tree.of(same.orElse(null)).map(), Tree.of(item).map(), name);
            if (asks(item, "delete")) {
                same.ifPresent(rest::remove);
            } else if (same.isPresent() && Tree.of(item, "protocol").exists()) {
                // Kustomize leaves a port that is named by both its keys where it is.
                rest.set(rest.indexOf(same.get()), both);
            } else {
                same.ifPresent(rest::remove);
                merged.add(both);
            }
        }
        merged.addAll(rest);
        return merged;
    }

    private static boolean isSame(Object item, Object other, String key) {
        String protocol = Tree.of(other, "protocol").string("TCP");
        return Tree.of(item, key).text().equals(Tree.of(other, key).text())
                && Tree.of(item, "protocol").string(protocol).equals(protocol);
    }

    private static boolean asks(Object patch, String directive) {
        return Tree.of(patch, DIRECTIVE).string().equals(directive);
    }
}
