package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldManager;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Changes to who owns an object's fields, each as its new {@code managedFields}. */
final class ManagerEdits {
    private ManagerEdits() {}

    /**
     * Joins all of Helm's entries in one of operation Apply. The server counts them as different owners, so a changed
     * field would conflict, and one dropped from the chart would stay for ever.
     */
    static List<Object> joiningHelms(Map<String, Object> live, UnaryOperator<Map<String, Object>> change) {
        List<FieldManager> helms =
                FieldManager.of(live).stream().filter(FieldManager::isHelm).toList();
        List<Object> entries = without(live, FieldManager::isHelm);
        // Field paths mean something only in their own API version, so the entry written last decides which count.
        helms.stream()
                .max(Comparator.comparing(FieldManager::time))
                .map(FieldManager::entry)
                .ifPresent(newest -> {
                    Map<String, Object> fields = new LinkedHashMap<>();
                    helms.stream()
                            .filter(helm -> helm.entry().at("apiVersion").equals(newest.at("apiVersion")))
                            .forEach(helm -> Tree.mergeInto(
                                    fields, Tree.copy(helm.fields().node().map())));
                    Map<String, Object> joined = new LinkedHashMap<>(newest.map());
                    joined.putAll(Map.of(
                            "manager", FieldManager.HELM, "operation", "Apply", "fieldsV1", change.apply(fields)));
                    entries.add(joined);
                });
        return entries;
    }

    /** A field that nobody owns keeps its value, where one that its last owner drops is reset. */
    static Map<String, Object> withoutReplicas(Map<String, Object> fields) {
        return MapEdits.with(fields, MapEdits.without(Tree.of(fields, "f:spec").map(), "f:replicas"), "f:spec");
    }

    static List<Object> without(Map<String, Object> live, Predicate<FieldManager> leaving) {
        return FieldManager.of(live).stream()
                .filter(leaving.negate())
                .map(manager -> manager.entry().map())
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
