package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A revision's whole record with its secrets hidden, for the commands that print one after they have run. */
public final class MaskedRecord {
    private static final String SUPPRESSED = "# HIDDEN: The Secret output has been suppressed";

    private MaskedRecord() {}

    /** With Helm's note for each document that has a Secret. Unlike in Helm, that includes hooks and Lists. */
    public static Map<String, Object> withoutSecretObjects(Map<String, Object> record) {
        return withDocuments(record, manifest -> SecretObjects.areIn(manifest.object()) ? SUPPRESSED : manifest.text());
    }

    static Map<String, Object> of(Map<String, Object> record, SecretValues secrets, Mask mask) {
        // Written anew, since the chart's own text may have a secret in a comment.
        Map<String, Object> copy = withDocuments(
                record, manifest -> Yaml.write(MaskedManifest.masked(mask.conceal(manifest.object()), mask))
                        .stripTrailing());
        copy.computeIfPresent("config", (key, config) -> shown(config, secrets, mask));
        Map<String, Object> chart = Tree.of(copy, "chart").map();
        if (!chart.isEmpty()) {
            chart.computeIfPresent("values", (key, values) -> shown(values, secrets, mask));
            // Among them are Berth's digests of the secrets, and perhaps the file that they came from.
            chart.put("files", List.of());
        }
        copy.computeIfPresent(
                "info", (key, info) -> MaskedManifest.masked(Tree.of(info).map(), mask));
        Tree.of(copy, "hooks").items().forEach(hook -> hook.map()
                .put("name", mask.apply(hook.at("name").string())));
        return copy;
    }

    private static Map<String, Object> withDocuments(Map<String, Object> record, Function<Manifest, String> text) {
        Map<String, Object> copy = Tree.copy(record);
        copy.computeIfPresent("manifest", (key, whole) -> Manifest.split(whole.toString()).stream()
                .map(manifest -> MaskedManifest.document(manifest.source(), text.apply(manifest) + "\n"))
                .collect(Collectors.joining()));
        for (Tree hook : Tree.of(copy, "hooks").items()) {
            hook.map()
                    .put(
                            "manifest",
                            text.apply(Manifest.of(
                                    hook.at("path").string(),
                                    hook.at("manifest").string())));
        }
        return copy;
    }

    private static Map<String, Object> shown(Object values, SecretValues secrets, Mask mask) {
        return MaskedManifest.masked(secrets.hiddenIn(Tree.of(values).map()), mask);
    }
}
