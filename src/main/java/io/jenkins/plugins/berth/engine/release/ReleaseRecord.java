package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.chart.Coalescing;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.mask.MaskedRecord;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A revision exactly as it is stored. <b>Nothing in it is masked</b> but {@link #revision()}, so it is for the user who
 * asked with their own access to the cluster, never for a build's log or page.
 */
public final class ReleaseRecord implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Revision revision;
    private final Map<String, Object> json;
    private final Map<String, String> labels;
    private final @Nullable String operationId;
    private final @Nullable Map<String, Object> maskedJson;
    private final @Nullable List<String> secretPaths;

    ReleaseRecord(StoredRevision stored, Mask mask) {
        revision = mask.apply(stored.summary());
        operationId = stored.details().operation();
        json = Tree.copy(stored.json());
        labels = new TreeMap<>(stored.labels());
        maskedJson = mask.maskedRecord(stored.number(), json).orElse(null);
        secretPaths = mask.secretPaths(stored.number());
    }

    private ReleaseRecord(ReleaseRecord original, Map<String, Object> masked) {
        revision = original.revision;
        operationId = original.operationId;
        json = masked;
        labels = original.labels;
        maskedJson = null;
        secretPaths = original.secretPaths;
    }

    /** The paths of the values that are secret, written as in {@code --set}. */
    public List<String> secretPaths() {
        return secretPaths == null ? List.of() : secretPaths;
    }

    /** If the revision has secret values, a copy that hides them, all that is made from them, and the data of Secrets. */
    public ReleaseRecord masked() {
        return maskedJson == null ? this : new ReleaseRecord(this, maskedJson);
    }

    /** A copy of {@link #masked()} that leaves out each document that has a Secret in it. */
    public ReleaseRecord withoutSecretObjects() {
        return new ReleaseRecord(this, MaskedRecord.withoutSecretObjects(masked().json));
    }

    /** The id of the operation that made or last took up the revision. Empty if another tool made it. */
    public String operationId() {
        return operationId == null ? "" : operationId;
    }

    public Revision revision() {
        return revision;
    }

    /** A copy of the whole record, in the shape of Helm's {@code -o json}. */
    public Map<String, Object> json() {
        return Tree.copy(json);
    }

    /** The labels of the record's Secret, Helm's own among them. */
    public Map<String, String> labels() {
        return Collections.unmodifiableMap(labels);
    }

    /** The values that the user gave. */
    public Map<String, Object> values() {
        return Tree.copy(Tree.of(json, "config").map());
    }

    /** The user's values over the chart's. */
    public Map<String, Object> allValues() {
        return Coalescing.withDefaults(
                values(), Tree.of(json, "chart", "values").map());
    }

    public String manifest() {
        return Tree.of(json, "manifest").string();
    }

    public String notes() {
        return Tree.of(json, "info", "notes").string();
    }

    /** The hooks' manifests, as {@code helm get hooks} prints them. */
    public String hooks() {
        return Tree.of(json, "hooks").items().stream()
                .map(hook -> "---\n# Source: " + hook.at("path").string() + "\n"
                        + hook.at("manifest").string() + "\n")
                .collect(Collectors.joining());
    }
}
