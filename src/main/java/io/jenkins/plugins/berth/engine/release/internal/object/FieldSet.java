package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;

/** A place in the set of fields that one manager owns, in Kubernetes' FieldsV1 notation. */
public record FieldSet(Tree node) {
    /** Whether the manager owns this field or something in it. */
    public boolean exists() {
        return node.exists();
    }

    /** Whether it owns the value whole, rather than only some of what is in it. */
    public boolean isWhole() {
        return exists() && node.map().isEmpty();
    }

    /** Whether it put the map or the list item itself there. */
    public boolean isMadeHere() {
        return isWhole() || node.at(".").exists();
    }

    public FieldSet field(String key) {
        return new FieldSet(node.at("f:" + key));
    }

    /** A manifest may leave out a key that has a default, such as a port's protocol. */
    public FieldSet item(Tree item) {
        for (String key : node.map().keySet()) {
            if (key.startsWith("k:") && hasKeys(item, Json.readMap(key.substring(2), "managedFields"))) {
                return new FieldSet(node.at(key));
            }
        }
        return new FieldSet(new Tree(null));
    }

    private static boolean hasKeys(Tree item, Map<String, Object> keys) {
        List<String> given =
                keys.keySet().stream().filter(key -> item.at(key).exists()).toList();
        return !given.isEmpty()
                && given.stream()
                        .allMatch(key -> String.valueOf(item.at(key).value()).equals(String.valueOf(keys.get(key))));
    }
}
