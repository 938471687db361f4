package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What Berth adds to Helm's record of a revision. It is stored as one more file of the chart, because Helm drops
 * unknown fields and the Secret's annotations whenever it rewrites a record, but keeps the chart's files.
 */
record Stamp(Map<String, Object> fields) {
    static final String FILE = ".berth/revision.json";
    static final int FORMAT = 1;
    static final Stamp NONE = new Stamp(Map.of());

    /** The stamp as it applies to the revision. Helm's rollback copies it, along with the values that it lists as secret. */
    static Stamp read(Map<String, Object> fields, int revision) {
        boolean copied = Tree.of(fields, "revision").number(0) != revision;
        if (copied && Tree.of(fields, "format").number(0) <= FORMAT) {
            return NONE.with("secrets", new Stamp(fields).secrets());
        }
        return new Stamp(fields);
    }

    static Stamp of(Deployment.Action action, Provenance by, Mask mask) {
        Map<String, Object> provenance = Map.of(
                "user",
                mask.apply(by.user()),
                "build",
                mask.apply(by.build()),
                "url",
                mask.apply(by.url()),
                "commit",
                mask.apply(by.commit()));
        return NONE.with("action", action.name()).with("provenance", provenance);
    }

    Map<String, Object> toMap(int revision) {
        return with("format", FORMAT).with("revision", revision).fields;
    }

    long format() {
        return at("format").number(FORMAT);
    }

    Optional<Deployment.Action> action() {
        return Stream.of(Deployment.Action.values())
                .filter(action -> action.name().equals(at("action").string()))
                .findFirst();
    }

    Provenance provenance() {
        Tree by = at("provenance");
        return new Provenance(
                by.at("user").string(),
                by.at("build").string(),
                by.at("url").string(),
                by.at("commit").string());
    }

    String operation() {
        return at("operation").string();
    }

    Stamp withOperation(String id) {
        return with("operation", id);
    }

    /** The revision that was deployed when this one started, or 0. */
    int replaces() {
        return (int) at("replaces").number(0);
    }

    Stamp replacing(int revision) {
        return with("replaces", revision);
    }

    /** Digests of the strings among the values that are secret. */
    List<String> secrets() {
        return at("secrets").strings();
    }

    Stamp withSecrets(Collection<String> digests) {
        return with("secrets", List.copyOf(new TreeSet<>(digests)));
    }

    /** Objects of earlier revisions that this one is to remove. They outlast the history that names them. */
    List<ObjectId> leftovers() {
        return at("leftovers").items().stream()
                .map(id -> new ObjectId(
                        id.at("apiVersion").string(),
                        id.at("kind").string(),
                        id.at("namespace").string(),
                        id.at("name").string()))
                .toList();
    }

    boolean listsLeftovers() {
        return at("leftovers").exists();
    }

    Stamp withLeftovers(List<ObjectId> ids) {
        return with(
                "leftovers",
                ids.stream()
                        .map(id -> Map.of(
                                "apiVersion",
                                id.apiVersion(),
                                "kind",
                                id.kind(),
                                "namespace",
                                id.namespace(),
                                "name",
                                id.name()))
                        .toList());
    }

    /** How far a hook has come in this operation. Helm's own note is not enough: a hook may serve several events. */
    StoredHook.Phase phase(String event, StoredHook hook) {
        return StoredHook.Phase.of(
                at("hooks").at(event, String.valueOf(hook.index())).string());
    }

    Stamp withPhase(String event, StoredHook hook, StoredHook.Phase phase) {
        return new Stamp(Edits.with(fields, phase.toString(), "hooks", event, String.valueOf(hook.index())));
    }

    /** The events of which a hook was started. */
    Set<String> hookEvents() {
        return at("hooks").map().keySet();
    }

    Stamp withoutPhases(String event) {
        return with("hooks", Edits.without(at("hooks").map(), event));
    }

    /** Whether it was cut short, rather than failing for a reason of its own. */
    boolean interrupted() {
        return at("interrupted").exists();
    }

    /** The status that it had when it was cut short; unknown if it was not. */
    RevisionStatus interruptedStatus() {
        return RevisionStatus.of(at("interrupted").at("status").string());
    }

    String interruptedDescription() {
        return at("interrupted").at("description").string();
    }

    Stamp interruptedAt(RevisionStatus status, String description) {
        return with("interrupted", Map.of("status", status.toString(), "description", description));
    }

    Stamp withoutInterruption() {
        return new Stamp(Edits.without(fields, "interrupted"));
    }

    /** Why the revision failed, at more length than its description. */
    String cause() {
        return at("cause").string();
    }

    Stamp withCause(String cause) {
        return with("cause", cause);
    }

    /** The failed revision that this rollback or uninstall undoes, or 0. */
    int undoes() {
        return (int) at("undoes").number(0);
    }

    Stamp undoing(int revision) {
        return with("undoes", revision);
    }

    /** Whether an uninstall has still to delete the history. */
    boolean purging() {
        return at("purging").isTrue();
    }

    Stamp withPurging() {
        return with("purging", true);
    }

    private Tree at(String key) {
        return Tree.of(fields, key);
    }

    private Stamp with(String key, Object value) {
        return new Stamp(Edits.with(fields, value, key));
    }
}
