package io.jenkins.plugins.berth.engine.release.internal.diff;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Removes from an object what an earlier manifest set and a later one no longer does. */
final class DroppedFields {
    private DroppedFields() {}

    static Map<String, Object> remove(
            Map<String, Object> object, Map<String, Object> earlier, Map<String, Object> later) {
        Map<String, Object> result = new LinkedHashMap<>(object);
        earlier.forEach((key, old) -> {
            Tree present = Tree.of(object, key);
            Tree now = Tree.of(later, key);
            if (old instanceof Map && present.value() instanceof Map) {
                Map<String, Object> rest = remove(present.map(), Tree.of(old).map(), now.map());
                result.put(key, rest.isEmpty() && !now.exists() ? null : rest);
            } else if (!now.exists()) {
                result.remove(key);
            } else if (old instanceof List && present.value() instanceof List) {
                result.put(key, removeItems(present, Tree.of(old), now));
            }
        });
        return result;
    }

    private static List<Object> removeItems(Tree present, Tree earlier, Tree later) {
        List<Object> kept = new ArrayList<>();
        for (Tree item : present.items()) {
            Optional<Tree> old = namesake(item, earlier);
            Optional<Tree> now = namesake(item, later);
            if (old.isEmpty()) {
                kept.add(item.value());
            } else {
                now.ifPresent(wanted -> kept.add(remove(item.map(), old.get().map(), wanted.map())));
            }
        }
        return kept;
    }

    private static Optional<Tree> namesake(Tree item, Tree list) {
        return list.items().stream()
                .filter(other -> item.at("name").exists() && other.at("name").equals(item.at("name")))
                .findFirst();
    }
}
