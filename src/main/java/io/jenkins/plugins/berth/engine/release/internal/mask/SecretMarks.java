package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a revision's record says of its secrets, in a form that repeats none.
 *
 * @param digests of the values that are secret wherever they stand
 * @param paths of this revision's secret values
 * @param earlierPaths that were secret before, each with the last revision in which it was
 * @param lines where its output depends on the secrets; null if that was not worked out
 */
public record SecretMarks(
        List<String> digests, List<String> paths, Map<String, Long> earlierPaths, @Nullable Map<String, Object> lines) {

    /** From the fields of a revision's details. */
    public static SecretMarks read(Map<String, Object> fields) {
        Tree stored = Tree.of(fields);
        Map<String, Long> earlier = new TreeMap<>();
        stored.at("earlierSecretPaths")
                .map()
                .forEach((path, last) -> earlier.put(path, Tree.of(last).number(0)));
        Tree lines = stored.at("secretLines");
        return new SecretMarks(
                stored.at("secrets").strings(),
                stored.at("secretPaths").strings(),
                earlier,
                lines.exists() ? lines.map() : null);
    }

    public Map<String, Object> toFields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("secrets", digests);
        if (!paths.isEmpty()) {
            fields.put("secretPaths", paths);
        }
        if (!earlierPaths.isEmpty()) {
            fields.put("earlierSecretPaths", earlierPaths);
        }
        if (lines != null) {
            fields.put("secretLines", lines);
        }
        return fields;
    }
}
