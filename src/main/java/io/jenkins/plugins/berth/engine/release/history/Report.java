package io.jenkins.plugins.berth.engine.release.history;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.jenkins.plugins.berth.engine.release.HookRun;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.history.internal.Documents;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that is shown of one operation, with secrets masked.
 *
 * @param plannedHooks the hooks that a plan would run
 * @param restored the revision with which a failed upgrade was undone
 * @param ofPlan whether it is of a plan or a dry run, however that ended
 */
public record Report(
        Target target,
        Entry entry,
        ReleaseDiff diff,
        List<ObjectStatus> objects,
        List<ObjectId> kept,
        List<HookRun> hooks,
        List<String> plannedHooks,
        String notes,
        String cause,
        @Nullable Entry restored,
        @JsonProperty Placement placement,
        @JsonProperty boolean ofPlan) {
    public Report(
            Target target,
            Entry entry,
            ReleaseDiff diff,
            List<ObjectStatus> objects,
            List<ObjectId> kept,
            List<HookRun> hooks,
            List<String> plannedHooks,
            String notes,
            String cause,
            @Nullable Entry restored) {
        this(target, entry, diff, objects, kept, hooks, plannedHooks, notes, cause, restored, Placement.UNKNOWN, false);
    }

    public Report {
        placement = Objects.requireNonNullElse(placement, Placement.UNKNOWN);
        ofPlan = ofPlan || entry.outcome() == Entry.Outcome.PLANNED;
        objects = List.copyOf(objects);
        kept = List.copyOf(kept);
        hooks = List.copyOf(hooks);
        plannedHooks = List.copyOf(plannedHooks);
    }

    /** For example {@code Upgrade prod/shop}. */
    public String title() {
        return (ofPlan ? "Plan" : entry.title()) + " " + target.release();
    }

    public DiffView diffView() {
        return DiffView.of(diff);
    }

    /** The objects, with those that need attention first. */
    public List<ObjectStatus> objectsByUrgency() {
        return objects.stream()
                .sorted(Comparator.comparing(object -> object.state() == ObjectStatus.State.READY))
                .toList();
    }

    public Status status() {
        return Status.of(entry);
    }

    public Status statusOf(ObjectStatus object) {
        return Status.of(object.state());
    }

    public Status statusOfHook(HookRun hook) {
        return hook.succeeded() ? Status.SUCCEEDED : Status.FAILED;
    }

    public long secondsOf(HookRun hook) {
        return Duration.between(hook.started(), hook.completed()).toSeconds();
    }

    boolean isListed() {
        return !ofPlan;
    }

    /** Oldest first. */
    List<Entry> entries() {
        return restored == null ? List.of(entry) : List.of(entry, restored);
    }

    Report in(String clusterMark) {
        return changed(entry, placement.updatedBy(new Placement("", clusterMark)), ofPlan);
    }

    Report with(Entry other) {
        return changed(other, placement, ofPlan);
    }

    Report changed(Entry other, Placement where, boolean plan) {
        return new Report(target, other, diff, objects, kept, hooks, plannedHooks, notes, cause, restored, where, plan);
    }

    Report outline() {
        return outline(target, entry, "", restored).changed(entry, placement, ofPlan);
    }

    static Report outline(Target target, Entry entry, String cause, @Nullable Entry restored) {
        return new Report(
                target, entry, ReleaseDiff.NONE, List.of(), List.of(), List.of(), List.of(), "", cause, restored);
    }

    /** What the entry does not say, as plain maps and lists. */
    public Map<String, Object> details() {
        Map<String, Object> details = Documents.plain(this);
        details.keySet().removeAll(Set.of("target", "entry", "restored", "placement", "ofPlan"));
        return details;
    }
}
