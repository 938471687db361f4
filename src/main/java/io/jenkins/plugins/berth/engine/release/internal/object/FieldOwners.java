package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.apply.Applier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Hands the fields that Helm set by client-side apply over to server-side apply. The server counts the two as different
 * owners: without this a changed field would conflict, and one dropped from the chart would stay for ever.
 */
public final class FieldOwners {
    private FieldOwners() {}

    public static boolean needMigration(Map<String, Object> live) {
        return entries(live).stream().anyMatch(entry -> isHelms(entry, "Update"));
    }

    public static boolean includeHelm(Map<String, Object> live) {
        return entries(live).stream().anyMatch(entry -> isHelms(entry, "Update") || isHelms(entry, "Apply"));
    }

    /** The object's managed fields with all of Helm's entries joined in one of operation Apply. */
    public static List<Object> migrated(Map<String, Object> live) {
        List<Object> entries = new ArrayList<>();
        List<Tree> helms = new ArrayList<>();
        for (Tree entry : entries(live)) {
            if (isHelms(entry, "Apply") || isHelms(entry, "Update")) {
                helms.add(entry);
            } else {
                entries.add(entry.map());
            }
        }
        // Field paths mean something only in their own API version, so the entry written last decides which count.
        Tree newest = Collections.max(
                helms, Comparator.comparing(entry -> entry.at("time").string()));
        Map<String, Object> fields = new LinkedHashMap<>();
        helms.stream()
                .filter(entry -> entry.at("apiVersion").equals(newest.at("apiVersion")))
                .forEach(entry ->
                        Tree.mergeInto(fields, Tree.copy(entry.at("fieldsV1").map())));
        entries.add(MapEdits.with(MapEdits.with(newest.map(), "Apply", "operation"), fields, "fieldsV1"));
        return entries;
    }

    private static List<Tree> entries(Map<String, Object> live) {
        return Tree.of(live, "metadata", "managedFields").items();
    }

    private static boolean isHelms(Tree entry, String operation) {
        return entry.at("manager").string().equals(Applier.MANAGER)
                && entry.at("operation").string().equals(operation)
                && !entry.at("subresource").exists();
    }
}
