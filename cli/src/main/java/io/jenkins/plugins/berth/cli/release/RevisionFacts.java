package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What Berth knows of a revision beyond Helm's record: who made it, and of what. Only what is known is shown. */
final class RevisionFacts {
    /** Of a history, in their order. */
    static final List<String> COLUMNS =
            List.of("USER", "BUILD", "COMMIT", "IMAGES", "CONTENT DIGEST", "OCI DIGEST", "CHART SOURCE");

    private static final int SHORT_DIGITS = 12;

    private final Map<String, Object> facts = new LinkedHashMap<>();

    RevisionFacts(Revision revision) {
        Provenance by = revision.provenance();
        facts.put("user", by.user());
        facts.put("build", by.build());
        facts.put("buildUrl", by.url());
        facts.put("commit", by.commit());
        facts.putAll(revision.contents().toMap());
        facts.values().removeIf(value -> value.equals("") || value.equals(List.of()));
    }

    /** Under one key of its own, so that Helm's fields stay as they are. */
    Map<String, Object> addTo(Map<String, Object> helmsData) {
        if (!facts.isEmpty()) {
            helmsData.put("berth", facts);
        }
        return helmsData;
    }

    /** Lines such as {@code CHART_SOURCE: charts/shop}. */
    String lines() {
        return facts.keySet().stream()
                .map(key -> heading(key, "_") + ": " + text(key) + "\n")
                .collect(Collectors.joining());
    }

    /** By their columns, with digests and commits cut short. */
    Map<String, String> cells() {
        return facts.keySet().stream().collect(Collectors.toMap(key -> heading(key, " "), key -> text(key)
                .replaceAll(
                        "\\b([0-9a-f]{" + SHORT_DIGITS + "})[0-9a-f]{28,}\\b",
                        key.equals("images") || key.equals("chartSource") ? "$0" : "$1")));
    }

    private String text(String key) {
        Tree fact = Tree.of(facts, key);
        return fact.string(String.join(",", fact.strings()));
    }

    private static String heading(String key, String separator) {
        return key.replaceAll("(?=[A-Z])", separator).toUpperCase(Locale.ROOT);
    }
}
