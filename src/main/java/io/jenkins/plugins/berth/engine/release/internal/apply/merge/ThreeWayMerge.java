package io.jenkins.plugins.berth.engine.release.internal.apply.merge;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.ListItems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A live object with the chart's values, less what the chart has dropped. What others have added stays. */
public final class ThreeWayMerge {
    // Others add keys to these, so dropping one whole takes only the chart's own.
    private static final Set<String> SHARED_MAPS = Set.of("metadata", "labels", "annotations", "data", "binaryData");
    // Of all lists called ports, only these are merged.
    private static final Set<String> WITH_MERGED_PORTS = Set.of("spec", "containers", "initContainers");

    private final boolean builtIn;
    private final Map<String, Object> result;
    private boolean displaced;

    /** The earlier manifests are all that may have been applied to the live object. */
    public ThreeWayMerge(
            ObjectId id, Map<String, Object> live, List<Map<String, Object>> earlier, Map<String, Object> wanted) {
        // A custom resource's lists are replaced whole, as in Helm.
        builtIn = Kind.isBuiltIn(id);
        result = map("", Tree.of(live), earlier.stream().map(Tree::new).toList(), Tree.of(wanted));
    }

    public Map<String, Object> result() {
        return result;
    }

    /** Whether a live field had to go because the chart sets one that excludes it. */
    public boolean displacesFields() {
        return displaced;
    }

    private Map<String, Object> map(String field, Tree live, List<Tree> earlier, Tree wanted) {
        Map<String, Object> merged = new LinkedHashMap<>(live.map());
        if (builtIn) {
            displaced |= merged.keySet().removeAll(ExclusiveFields.displaced(field, wanted, live));
        }
        Set<String> keys = new LinkedHashSet<>(wanted.map().keySet());
        earlier.forEach(old -> keys.addAll(old.map().keySet()));
        for (String key : keys) {
            List<Tree> olds = earlier.stream()
                    .map(old -> old.at(key))
                    .filter(Tree::exists)
                    .toList();
            Object value = wanted.at(key).value();
            boolean shared = value == null && SHARED_MAPS.contains(key);
            if (live.at(key).value() instanceof Map && (value instanceof Map || shared)) {
                merged.put(key, map(key, live.at(key), olds, wanted.at(key)));
            } else if ((value instanceof List || (value == null && !olds.isEmpty()))
                    && isMerged(field, key, wanted.at(key), live.at(key))) {
                merged.put(key, list(key, live.at(key), olds, wanted.at(key)));
            } else if (value != null) {
                merged.put(key, value);
            } else if (!olds.isEmpty()) {
                merged.remove(key);
            }
        }
        return merged;
    }

    private boolean isMerged(String parent, String field, Tree wanted, Tree live) {
        return builtIn
                && !live.list().isEmpty()
                && (!field.equals("ports") || WITH_MERGED_PORTS.contains(parent))
                && Stream.concat(wanted.items().stream(), live.items().stream())
                        .allMatch(item -> ListItems.mergeKey(field, item).isPresent());
    }

    /** The chart's items in its order, with others' where they were. A key that is repeated pairs up in order. */
    private List<Object> list(String field, Tree live, List<Tree> earlier, Tree wanted) {
        Map<String, Tree> present = byKey(field, live);
        List<Map<String, Tree>> olds =
                earlier.stream().map(old -> byKey(field, old)).toList();
        Map<String, Tree> items = byKey(field, wanted);
        List<Object> merged = new ArrayList<>();
        items.forEach((key, item) -> {
            Tree found = present.get(key);
            List<Tree> before = olds.stream()
                    .flatMap(old -> Stream.ofNullable(old.get(key)))
                    .toList();
            merged.add(found != null && item.value() instanceof Map ? map(field, found, before, item) : item.value());
        });
        int place = 0;
        for (Map.Entry<String, Tree> item : present.entrySet()) {
            if (items.containsKey(item.getKey())) {
                place++;
            } else if (olds.stream().noneMatch(old -> old.containsKey(item.getKey()))) {
                merged.add(place++, item.getValue().value());
            }
        }
        return merged;
    }

    private static Map<String, Tree> byKey(String field, Tree list) {
        Map<String, Tree> items = new LinkedHashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        for (Tree item : list.items()) {
            String key = ListItems.mergeKey(field, item).orElse("");
            items.put(seen.merge(key, 1, Integer::sum) + " " + key, item);
        }
        return items;
    }
}
