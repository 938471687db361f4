package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What applying a revision does to one object in the cluster. Nothing in it is masked.
 *
 * @param before null if it is created
 * @param after null if it is deleted
 */
public record LiveChange(ObjectId id, @Nullable Map<String, Object> before, @Nullable Map<String, Object> after) {
    /** Leaves out the defaults that come and go with the chart's own changes. */
    public static LiveChange between(
            ObjectId id,
            Map<String, Object> live,
            Map<String, Object> result,
            Map<String, Object> wanted,
            Map<String, Object> earlier) {
        return new LiveChange(
                id,
                Tree.of(told("", Tree.of(withoutCounters(live)), Tree.of(result), Tree.of(earlier), Side.BEFORE))
                        .map(),
                Tree.of(told("", Tree.of(withoutCounters(result)), Tree.of(live), Tree.of(wanted), Side.AFTER))
                        .map());
    }

    /** Without the annotations in which controllers count an object's changes. */
    public static Map<String, Object> withoutCounters(Map<String, Object> object) {
        Map<String, Object> annotations = MapEdits.without(
                Tree.of(object, "metadata", "annotations").map(),
                "deprecated.daemonset.template.generation",
                "deployment.kubernetes.io/revision");
        return MapEdits.with(object, annotations, "metadata", "annotations");
    }

    private enum Side {
        BEFORE,
        AFTER
    }

    /** Of what only this side has, keeps what its manifest gave. What goes though no manifest gave it is told too. */
    private static @Nullable Object told(String field, Tree node, Tree otherSide, Tree manifest, Side side) {
        if (node.equals(otherSide) || (!manifest.exists() && !otherSide.exists())) {
            return node.value();
        }
        if (node.value() instanceof Map) {
            Map<String, @Nullable Object> kept = new LinkedHashMap<>();
            for (String key : node.map().keySet()) {
                if (otherSide.at(key).exists()
                        || manifest.at(key).exists()
                        || (side == Side.BEFORE && otherSide.exists())) {
                    kept.put(key, told(key, node.at(key), otherSide.at(key), manifest.at(key), side));
                }
            }
            return kept;
        }
        if (node.value() instanceof List) {
            List<Tree> items = node.items();
            return IntStream.range(0, items.size())
                    .mapToObj(index -> told(
                            "",
                            items.get(index),
                            ListItems.counterpart(field, items.get(index), index, otherSide),
                            ListItems.counterpart(field, items.get(index), index, manifest),
                            side))
                    .toList();
        }
        return node.value();
    }
}
