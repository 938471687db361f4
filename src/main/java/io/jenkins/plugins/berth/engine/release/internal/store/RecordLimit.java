package io.jenkins.plugins.berth.engine.release.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.Deflater;

/** Refuses a revision whose record would not fit into a Secret. */
final class RecordLimit {
    static final int BYTES = 1024 * 1024;

    // The record grows while it is open: hook times, and the cause if it fails.
    private static final int HEADROOM = 12 * 1024;
    private static final int PARTS_NAMED = 5;

    private RecordLimit() {}

    /** @param packedBytes the size of the record as it would be stored */
    static void check(StoredRevision revision, int packedBytes) {
        if (packedBytes <= BYTES - HEADROOM) {
            return;
        }
        Map<String, Integer> parts = new HashMap<>();
        for (String folder : List.of("templates", "files")) {
            for (Tree file : Tree.of(revision.json(), "chart", folder).items()) {
                parts.put(file.at("name").string(), share(file.at("data")));
            }
        }
        parts.put("values.yaml", share(Tree.of(revision.json(), "chart", "values")));
        parts.put("values.schema.json", share(Tree.of(revision.json(), "chart", "schema")));
        parts.put("the given values", share(Tree.of(revision.json(), "config")));
        parts.put("the rendered manifest", share(Tree.of(revision.json(), "manifest")));
        parts.put("the rendered hooks", share(Tree.of(revision.json(), "hooks")));
        String largest = parts.entrySet().stream()
                .filter(part -> part.getValue() >= 1024)
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .limit(PARTS_NAMED)
                .map(part -> part.getKey() + " (" + part.getValue() / 1024 + " KiB)")
                .collect(Collectors.joining(", "));
        throw new BerthException("the record of release " + revision.release() + " would take " + packedBytes / 1024
                + " KiB, and a Secret's limit of 1 MiB leaves room for " + (BYTES - HEADROOM) / 1024
                + " KiB. Its largest parts, as stored: " + largest
                + ". List the files that the chart does not need in .helmignore");
    }

    private static int share(Tree part) {
        return RecordCodec.gzip(Json.write(part.value()).getBytes(UTF_8), Deflater.BEST_SPEED).length / 3 * 4;
    }
}
