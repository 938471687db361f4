package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import io.jenkins.plugins.berth.engine.release.internal.object.ApplyMethod;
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
public record StoredRevision(
        ReleaseId release, Map<String, Object> secret, Map<String, Object> json, RevisionDetails details) {
    public static final Set<String> HELM_LABELS =
            Set.of("name", "owner", "status", "version", "createdAt", "modifiedAt");

    public static StoredRevision draft(
            ReleaseId release, Map<String, String> labels, Map<String, Object> json, RevisionDetails details) {
        return new StoredRevision(release, Map.of("metadata", Map.of("labels", labels)), json, details);
    }

    public int number() {
        return (int) Tree.of(json, "version").number(0);
    }

    public RevisionStatus status() {
        return RevisionStatus.of(info("status").string());
    }

    public Tree info(String field) {
        return Tree.of(json, "info", field);
    }

    public String manifest() {
        return Tree.of(json, "manifest").string();
    }

    public Map<String, Object> config() {
        return Tree.of(json, "config").map();
    }

    public Map<String, String> labels() {
        return Tree.of(secret, "metadata", "labels").stringMap();
    }

    public Map<String, String> userLabels() {
        Map<String, String> labels = labels();
        labels.keySet().removeAll(HELM_LABELS);
        return labels;
    }

    /** Whether it is open, and its writer held the Lease. */
    public boolean isLeased() {
        return Tree.of(secret, "metadata", "annotations", RevisionStore.LEASED).exists();
    }

    /** What made it. Of Helm's revisions only the status or the description tells. */
    public Deployment.Action action() {
        return details.action().orElseGet(() -> {
            String description = info("description").string();
            if (status() == RevisionStatus.PENDING_ROLLBACK
                    || details.interruptedStatus() == RevisionStatus.PENDING_ROLLBACK
                    || description.startsWith("Rollback ")) {
                return Deployment.Action.ROLLBACK;
            }
            boolean install = number() == 1
                    || status() == RevisionStatus.PENDING_INSTALL
                    || details.interruptedStatus() == RevisionStatus.PENDING_INSTALL
                    || description.startsWith("Release \"");
            return install ? Deployment.Action.INSTALL : Deployment.Action.UPGRADE;
        });
    }

    public boolean isUninstalled() {
        return status() == RevisionStatus.UNINSTALLED;
    }

    /** How its objects are written, which its record tells Helm only once it has deployed. */
    public ApplyMethod applyMethod() {
        return details.applyMethod().orElseGet(this::recordedApplyMethod);
    }

    /** How Helm would go on from it. */
    public ApplyMethod recordedApplyMethod() {
        return ApplyMethod.ofRecorded(Tree.of(json, "apply_method").string());
    }

    public StoredRevision recordingApplyMethod(ApplyMethod method) {
        return new StoredRevision(release, secret, MapEdits.with(json, method.recorded(), "apply_method"), details);
    }

    public List<Manifest> hookManifests() {
        return hooks().stream().flatMap(hook -> hook.manifests().stream()).toList();
    }

    /** Whether an uninstall has started on it, however that ended. */
    public boolean wasUninstallBegun() {
        return isUninstalled()
                || status() == RevisionStatus.UNINSTALLING
                || Timestamps.read(info("deleted")).isAfter(Instant.EPOCH);
    }

    public List<StoredHook> hooks() {
        List<Tree> hooks = Tree.of(json, "hooks").items();
        return IntStream.range(0, hooks.size())
                .mapToObj(index -> new StoredHook(
                        index,
                        hooks.get(index),
                        number() + " " + info("last_deployed").string()))
                .toList();
    }

    /** The hooks of an event, in the order in which they run. */
    public List<StoredHook> hooks(String event) {
        return hooks().stream()
                .filter(hook -> hook.events().contains(event))
                .sorted(StoredHook.RUN_ORDER)
                .toList();
    }

    /** Whether an operation began on it and has not ended. */
    public boolean isOpen() {
        return status().isPending() || status() == RevisionStatus.UNINSTALLING;
    }

    /** The last sign of life from whoever writes it. */
    public Instant lastWritten() {
        String modified = labels().getOrDefault("modifiedAt", "");
        Instant started = Timestamps.read(info("last_deployed"));
        Instant written = modified.matches("\\d{1,12}") ? Instant.ofEpochSecond(Long.parseLong(modified)) : started;
        return written.isAfter(started) ? written : started;
    }

    public Revision summary() {
        return RecordSummary.of(release, number(), json, details);
    }

    public StoredRevision withStatus(RevisionStatus status) {
        return withInfo("status", status.toString());
    }

    public StoredRevision withStatus(RevisionStatus status, String description) {
        return withStatus(status).withInfo("description", description);
    }

    public StoredRevision withInfo(String field, String value) {
        return new StoredRevision(release, secret, MapEdits.with(json, value, "info", field), details);
    }

    public StoredRevision withInfoOf(StoredRevision other) {
        return new StoredRevision(release, secret, MapEdits.with(json, other.json.get("info"), "info"), details);
    }

    public StoredRevision withDetails(UnaryOperator<RevisionDetails> change) {
        return new StoredRevision(release, secret, json, change.apply(details));
    }

    StoredRevision withSecret(Map<String, Object> changed) {
        return new StoredRevision(release, changed, json, details);
    }

    public StoredRevision withLastRun(String event, int hook, Map<String, Object> run) {
        List<Object> hooks = new ArrayList<>(Tree.of(json, "hooks").list());
        hooks.set(hook, hooks().get(hook).withLastRun(run));
        return new StoredRevision(
                release,
                secret,
                MapEdits.with(json, hooks, "hooks"),
                details.withPhase(event, hook, Tree.of(run, "phase").string()));
    }
}
