package io.jenkins.plugins.berth.engine.release.internal.apply.merge;

import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** JSON merge patches, which need only the permission to patch where an update would need another. */
public final class MergePatch {
    private MergePatch() {}

    /** Empty if the two are the same. */
    public static Map<String, Object> between(Map<String, Object> from, Map<String, Object> to) {
        Map<String, Object> patch = new LinkedHashMap<>();
        from.keySet().stream().filter(key -> !to.containsKey(key)).forEach(key -> patch.put(key, null));
        to.forEach((key, value) -> {
            Object old = from.get(key);
            if (!Objects.equals(old, value)) {
                patch.put(
                        key,
                        old instanceof Map && value instanceof Map
                                ? between(Tree.of(old).map(), Tree.of(value).map())
                                : value);
            }
        });
        return patch;
    }

    /** The same change, which the server refuses if the live object has changed since it was read. */
    public static Patch onto(Map<String, Object> live, Map<String, Object> patch) {
        return Patch.merge(MapEdits.with(
                patch, Tree.of(live, "metadata", "resourceVersion").value(), "metadata", "resourceVersion"));
    }
}
