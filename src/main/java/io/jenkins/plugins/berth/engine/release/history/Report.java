package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.HookRun;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that is shown of one operation, with secrets masked.
 *
 * @param plannedHooks the hooks that a plan would run
 * @param restored the revision with which a failed upgrade was undone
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
        @Nullable Entry restored) {
    public Report {
        objects = List.copyOf(objects);
        kept = List.copyOf(kept);
        hooks = List.copyOf(hooks);
        plannedHooks = List.copyOf(plannedHooks);
    }

    /** For example {@code Upgrade prod/shop}. */
    public String title() {
        return (status() == Status.PLANNED ? "Plan" : entry.title()) + " " + target.release();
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

    Report outline() {
        return outline(target, entry, "", restored);
    }

    static Report outline(Target target, Entry entry, String cause, @Nullable Entry restored) {
        return new Report(
                target, entry, ReleaseDiff.NONE, List.of(), List.of(), List.of(), List.of(), "", cause, restored);
    }

    /** What the entry does not say, as plain maps and lists. */
    public Map<String, Object> details() {
        Map<String, Object> details = Documents.plain(this);
        details.keySet().removeAll(Set.of("target", "entry", "restored"));
        return details;
    }
}
