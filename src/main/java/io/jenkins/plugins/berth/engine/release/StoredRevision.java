package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Helm's record of one revision, with whatever fields it has that Berth does not know.
 *
 * @param secret the Secret that holds it, less the record; without a resource version until it is stored
 */
record StoredRevision(ReleaseId release, Map<String, Object> secret, Map<String, Object> json, Stamp stamp) {
    static final Set<String> HELM_LABELS = Set.of("name", "owner", "status", "version", "createdAt", "modifiedAt");

    static StoredRevision draft(ReleaseId release, Map<String, String> labels, Map<String, Object> json, Stamp stamp) {
        return new StoredRevision(release, Map.of("metadata", Map.of("labels", labels)), json, stamp);
    }

    int number() {
        return (int) Tree.of(json, "version").number(0);
    }

    RevisionStatus status() {
        return RevisionStatus.of(info("status").string());
    }

    Tree info(String field) {
        return Tree.of(json, "info", field);
    }

    String manifest() {
        return Tree.of(json, "manifest").string();
    }

    Map<String, Object> config() {
        return Tree.of(json, "config").map();
    }

    Map<String, String> labels() {
        return Tree.of(secret, "metadata", "labels").stringMap();
    }

    Map<String, String> userLabels() {
        Map<String, String> labels = labels();
        labels.keySet().removeAll(HELM_LABELS);
        return labels;
    }

    String annotation(String key) {
        return Tree.of(secret, "metadata", "annotations", key).string();
    }

    List<StoredHook> hooks() {
        List<Tree> hooks = Tree.of(json, "hooks").items();
        return IntStream.range(0, hooks.size())
                .mapToObj(index -> new StoredHook(index, hooks.get(index)))
                .toList();
    }

    /** The hooks of an event, in the order in which they run. */
    List<StoredHook> hooks(String event) {
        return hooks().stream()
                .filter(hook -> hook.events().contains(event))
                .sorted(StoredHook.RUN_ORDER)
                .toList();
    }

    /** Whether an operation began on it and has not ended. */
    boolean isOpen() {
        return status().isPending() || status() == RevisionStatus.UNINSTALLING;
    }

    /** The last sign of life from whoever writes it. */
    Instant lastWritten() {
        String modified = labels().getOrDefault("modifiedAt", "");
        Instant started = Timestamps.read(info("last_deployed"));
        Instant written = modified.matches("\\d{1,12}") ? Instant.ofEpochSecond(Long.parseLong(modified)) : started;
        return written.isAfter(started) ? written : started;
    }

    Revision summary() {
        return RecordSummary.of(release, number(), json, stamp);
    }

    ReleaseRecord toRecord() {
        return new ReleaseRecord(summary(), json, labels());
    }

    StoredRevision withStatus(RevisionStatus status) {
        return withInfo("status", status.toString());
    }

    StoredRevision withStatus(RevisionStatus status, String description) {
        return withStatus(status).withInfo("description", description);
    }

    StoredRevision withInfo(String field, String value) {
        return new StoredRevision(release, secret, Edits.with(json, value, "info", field), stamp);
    }

    StoredRevision withInfoOf(StoredRevision other) {
        return new StoredRevision(release, secret, Edits.with(json, other.json.get("info"), "info"), stamp);
    }

    StoredRevision withStamp(UnaryOperator<Stamp> change) {
        return new StoredRevision(release, secret, json, change.apply(stamp));
    }

    StoredRevision withSecret(Map<String, Object> changed) {
        return new StoredRevision(release, changed, json, stamp);
    }

    StoredRevision withPhase(String event, StoredHook hook, StoredHook.Phase phase, Instant now) {
        List<Object> hooks = new ArrayList<>(Tree.of(json, "hooks").list());
        hooks.set(hook.index(), hooks().get(hook.index()).entering(phase, now));
        return new StoredRevision(
                release, secret, Edits.with(json, hooks, "hooks"), stamp.withPhase(event, hook, phase));
    }
}
