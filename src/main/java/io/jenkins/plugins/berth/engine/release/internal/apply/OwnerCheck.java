package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.FailureCollector;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldManager;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * Refuses objects that are somebody else's, unless the user asked to take them.
 *
 * @param stillHas whether another release, named as namespace/name, still counts an object as its own
 */
public record OwnerCheck(
        Ownership ownership, Set<DeployExtra> extras, BiPredicate<String, ObjectId> stillHas, Events events) {

    /** Returns the live objects that the revision would adopt, by identity. */
    Map<String, Map<String, Object>> adoptions(TargetRevision target, LiveObjects live) {
        Set<String> known = target.baseline().objects().stream()
                .map(object -> object.id().identity())
                .collect(Collectors.toSet());
        Map<String, Map<String, Object>> adopted = new LinkedHashMap<>();
        FailureCollector failures = new FailureCollector();
        for (ReleaseObject object : target.objects()) {
            String identity = object.id().identity();
            live.find(object.id()).ifPresent(found -> {
                boolean foreign = ownership.otherOwner(found).isPresent()
                        || !(ownership.isOurs(found) || known.contains(identity));
                if (foreign) {
                    failures.attempt(() -> checkMayTake(object, found));
                }
                if (foreign || !target.baseline().own().contains(identity)) {
                    adopted.put(identity, found);
                }
                if (Tree.of(found, "metadata", "deletionTimestamp").exists()) {
                    events.warning(object.id() + " is being deleted, and will be gone in spite of this revision");
                }
            });
        }
        failures.throwIfAny();
        return adopted;
    }

    /** Running a hook deletes the object of its name. That loses nothing if it is a hook, ours, or has only run once. */
    void checkHookMayReplace(ReleaseObject hook, Map<String, Object> live) {
        Optional<String> obstacle = ownership.obstacleToHook(hook, live);
        if (obstacle.isPresent()) {
            throw new BerthException(
                    Failure.of(Failure.Reason.IN_USE, obstacle.get()).concerning(hook.id()));
        }
        boolean expendable = live.isEmpty()
                || Tree.of(live, "metadata", "annotations", "helm.sh/hook").exists()
                || ownership.isOurs(live)
                || FieldManager.of(live).stream().anyMatch(FieldManager::isHelm)
                || Kind.runsOnce(hook.id())
                || Kind.DEFINITION.is(hook.id());
        if (!expendable && !extras.contains(DeployExtra.TAKE_OWNERSHIP)) {
            throw new BerthException(Failure.of(
                            Failure.Reason.IN_USE,
                            hook.source() + ": hook " + hook.id() + " would replace an object that somebody else made")
                    .concerning(hook.id())
                    .remediedBy(Remedy.of("rename it, or let it do so with {}", UserOption.TAKE_OWNERSHIP)));
        }
    }

    private void checkMayTake(ReleaseObject object, Map<String, Object> live) {
        Optional<String> other = ownership.otherOwner(live);
        String owner = other.map(name -> "release " + name).orElse("no release");
        if (extras.contains(DeployExtra.TAKE_OWNERSHIP)) {
            events.progress("Taking over " + object.id() + ", which belongs to " + owner);
        } else if (Kind.DEFINITION.is(object.id())
                && other.filter(release -> !stillHas.test(release, object.id())).isPresent()) {
            // Helm would have deleted it, so keeping it must not stand in the way.
            events.progress("Taking over " + object.id() + ", which " + owner + " left behind");
        } else {
            throw new BerthException(Failure.of(
                            Failure.Reason.IN_USE,
                            object.source() + ": " + object.id() + " exists and cannot be imported into release "
                                    + ownership.release() + ": it belongs to " + owner)
                    .concerning(object.id())
                    .remediedBy(Remedy.of("rename it, or adopt it with {}", UserOption.TAKE_OWNERSHIP)));
        }
    }
}
