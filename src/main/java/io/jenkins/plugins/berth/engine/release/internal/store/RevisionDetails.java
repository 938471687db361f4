package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.mask.SecretMarks;
import io.jenkins.plugins.berth.engine.release.internal.object.ApplyMethod;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What Berth adds to Helm's record of a revision. It is stored as one more file of the chart, because Helm drops
 * unknown fields and the Secret's annotations whenever it rewrites a record, but keeps the chart's files.
 */
public record RevisionDetails(Map<String, Object> fields) {
    static final String FILE = ".berth/revision.json";
    static final int FORMAT = 1;
    static final RevisionDetails NONE = new RevisionDetails(Map.of());

    /** The details as it applies to the revision. Helm's rollback copies it, along with the values that it lists as secret. */
    static RevisionDetails read(Map<String, Object> fields, int revision) {
        boolean copied = Tree.of(fields, "revision").number(0) != revision;
        if (copied && Tree.of(fields, "format").number(0) <= FORMAT) {
            return StoredContents.copied(
                    new RevisionDetails(fields),
                    NONE.withSecrets(SecretMarks.read(fields)).withIntegersOf(new RevisionDetails(fields)));
        }
        return new RevisionDetails(fields);
    }

    public static RevisionDetails of(Deployment.Action action) {
        return NONE.with("action", action.name());
    }

    public RevisionDetails madeBy(Caller caller) {
        Provenance by = caller.provenance();
        return withOperation(caller.operationId())
                .with(
                        "provenance",
                        Map.of("user", by.user(), "build", by.build(), "url", by.url(), "commit", by.commit()));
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

    public String operation() {
        return at("operation").string();
    }

    /** An operation that takes a revision over keeps the ids of those before it, which may yet ask how it ended. */
    public RevisionDetails withOperation(String id) {
        List<String> earlier = Stream.concat(earlierOperations().stream(), Stream.of(operation()))
                .filter(other -> !other.isEmpty() && !other.equals(id))
                .toList();
        return earlier.isEmpty() ? with("operation", id) : with("operation", id).with("earlierOperations", earlier);
    }

    List<String> earlierOperations() {
        return at("earlierOperations").strings();
    }

    public boolean wasMadeBy(String id) {
        return operation().equals(id) || earlierOperations().contains(id);
    }

    /** A digest of what was asked for, or empty. */
    public String request() {
        return at("request").string();
    }

    public RevisionDetails requestedAs(String digest) {
        return with("request", digest);
    }

    /** The token of the plan that it applies, or empty. */
    public String planToken() {
        return at("plan").string();
    }

    public RevisionDetails approvedBy(String token) {
        return token.isEmpty() ? this : with("plan", token);
    }

    /** The identity under which its last writer held the Lease, or empty. */
    public String leaseHolder() {
        return at("lease").string();
    }

    RevisionDetails withLeaseHolder(String identity) {
        return with("lease", identity);
    }

    /** The revision that this rollback goes back to, or 0. */
    public int restores() {
        return (int) at("restores").number(0);
    }

    public RevisionDetails restoring(int revision) {
        return with("restores", revision);
    }

    /** The revision that was deployed when this one started, or 0. */
    public int replaces() {
        return (int) at("replaces").number(0);
    }

    public RevisionDetails replacing(int revision) {
        return with("replaces", revision);
    }

    SecretMarks secrets() {
        return SecretMarks.read(fields);
    }

    public RevisionDetails withSecrets(SecretMarks marks) {
        Map<String, Object> all = new LinkedHashMap<>(fields);
        all.putAll(marks.toFields());
        return new RevisionDetails(all);
    }

    /** The paths of the values that were given as integers; empty if that was not noted. */
    public Optional<List<String>> integers() {
        return at("integers").exists() ? Optional.of(at("integers").strings()) : Optional.empty();
    }

    public RevisionDetails withIntegers(List<String> paths) {
        return with("integers", paths);
    }

    public RevisionDetails withIntegersOf(RevisionDetails other) {
        return other.integers().map(this::withIntegers).orElse(this);
    }

    /** Objects of earlier revisions that this one is to remove. They outlast the history that names them. */
    public List<ObjectId> leftovers() {
        return ids("leftovers");
    }

    public RevisionDetails withLeftovers(List<ObjectId> ids) {
        return withIds("leftovers", ids);
    }

    /** Until it has deployed: those of its objects that did not exist when it started. */
    public List<ObjectId> created() {
        return ids("created");
    }

    public RevisionDetails withCreated(List<ObjectId> ids) {
        return withIds("created", ids);
    }

    public Optional<ApplyMethod> applyMethod() {
        return Stream.of(ApplyMethod.values())
                .filter(method -> method.name().equals(at("method").string()))
                .findFirst();
    }

    public RevisionDetails appliedBy(ApplyMethod method) {
        return with("method", method.name());
    }

    /** What objects were before it took them, by identity, for as long as that is to be undone with it. */
    public Map<String, Map<String, Object>> adopted() {
        return at("adoptedForGood").isTrue() ? Map.of() : everAdopted();
    }

    /** The same, even once it has deployed. */
    public Map<String, Map<String, Object>> everAdopted() {
        Map<String, Map<String, Object>> objects = new LinkedHashMap<>();
        at("adopted")
                .map()
                .forEach((identity, object) ->
                        objects.put(identity, Tree.of(object).map()));
        return objects;
    }

    public RevisionDetails withAdopted(Map<String, Map<String, Object>> objects) {
        return objects.isEmpty() ? this : with("adopted", objects);
    }

    /** Once it has deployed, nothing is left to remove or to undo. */
    public RevisionDetails settled() {
        RevisionDetails settled = withLeftovers(List.of()).withCreated(List.of());
        return at("adopted").exists() ? settled.with("adoptedForGood", true) : settled;
    }

    /** How far a hook has come in this operation. Helm's own note is not enough: a hook may serve several events. */
    public StoredHook.Phase phase(String event, StoredHook hook) {
        return StoredHook.Phase.of(
                at("hooks").at(event, String.valueOf(hook.index())).string());
    }

    RevisionDetails withPhase(String event, int hook, String phase) {
        return new RevisionDetails(MapEdits.with(fields, phase, "hooks", event, String.valueOf(hook)));
    }

    /** Hooks in any other phase count as not started. */
    public RevisionDetails keepingHooks(Set<StoredHook.Phase> kept) {
        Map<String, Object> events = new LinkedHashMap<>();
        for (String event : hookEvents()) {
            Map<String, String> phases = at("hooks").at(event).stringMap();
            phases.values().removeIf(phase -> !kept.contains(StoredHook.Phase.of(phase)));
            if (!phases.isEmpty()) {
                events.put(event, phases);
            }
        }
        return with("hooks", events);
    }

    /** The events of which a hook was started. */
    public Set<String> hookEvents() {
        return at("hooks").map().keySet();
    }

    public RevisionDetails withoutPhases(String event) {
        return with("hooks", MapEdits.without(at("hooks").map(), event));
    }

    /** Whether it was cut short, rather than failing for a reason of its own. */
    public boolean interrupted() {
        return at("interrupted").exists();
    }

    /** The status that it had when it was cut short; unknown if it was not. */
    public RevisionStatus interruptedStatus() {
        return RevisionStatus.of(at("interrupted").at("status").string());
    }

    public String interruptedDescription() {
        return at("interrupted").at("description").string();
    }

    public RevisionDetails interruptedAt(RevisionStatus status, String description) {
        return with("interrupted", Map.of("status", status.toString(), "description", description));
    }

    public RevisionDetails withoutInterruption() {
        return new RevisionDetails(MapEdits.without(fields, "interrupted"));
    }

    /** Why the revision failed, at more length than its description. */
    public String cause() {
        return at("cause").string();
    }

    public RevisionDetails withCause(String cause) {
        return with("cause", cause);
    }

    /** The failed revision that this rollback or uninstall undoes, or 0. */
    public int undoes() {
        return (int) at("undoes").number(0);
    }

    public RevisionDetails undoing(int revision) {
        return with("undoes", revision);
    }

    /** Whether an uninstall has still to delete the history. */
    public boolean purging() {
        return at("purging").isTrue();
    }

    public RevisionDetails withPurging() {
        return with("purging", true);
    }

    private List<ObjectId> ids(String key) {
        return at(key).items().stream()
                .map(id -> new ObjectId(
                        id.at("apiVersion").string(),
                        id.at("kind").string(),
                        id.at("namespace").string(),
                        id.at("name").string()))
                .toList();
    }

    private RevisionDetails withIds(String key, List<ObjectId> ids) {
        return with(
                key,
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

    private Tree at(String key) {
        return Tree.of(fields, key);
    }

    private RevisionDetails with(String key, Object value) {
        return new RevisionDetails(MapEdits.with(fields, value, key));
    }
}
