package io.jenkins.plugins.berth.engine.release.internal.diff;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveChange;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns what a rollout does into the diff that a plan shows and a deployment keeps. */
public final class ChangeSet {
    private ChangeSet() {}

    /** Hooks are compared with those of the revision before, since what is live of them is only what last ran. */
    public static ReleaseDiff of(
            List<LiveChange> changes, List<ReleaseObject> hooksBefore, List<ReleaseObject> hooks, Differ differ) {
        List<ObjectChange> shown = new ArrayList<>();
        changes.forEach(change -> differ.compare(change.id(), change.before(), change.after())
                .map(found -> losesData(change) ? as(ObjectChange.Role.DATA, found) : found)
                .ifPresent(shown::add));
        return withHooks(new ReleaseDiff(shown), hooksBefore, hooks, differ);
    }

    /** Between two revisions' objects, among which hooks are known by their annotation. */
    public static ReleaseDiff between(List<ReleaseObject> before, List<ReleaseObject> after, Differ differ) {
        Map<Boolean, List<ReleaseObject>> old = before.stream().collect(Collectors.partitioningBy(ChangeSet::isHook));
        Map<Boolean, List<ReleaseObject>> now = after.stream().collect(Collectors.partitioningBy(ChangeSet::isHook));
        return withHooks(
                differ.between(old.getOrDefault(false, List.of()), now.getOrDefault(false, List.of())),
                old.getOrDefault(true, List.of()),
                now.getOrDefault(true, List.of()),
                differ);
    }

    private static ReleaseDiff withHooks(
            ReleaseDiff objects, List<ReleaseObject> before, List<ReleaseObject> after, Differ differ) {
        return new ReleaseDiff(Stream.concat(
                        objects.objects().stream(),
                        differ.between(before, after).objects().stream().map(hook -> as(ObjectChange.Role.HOOK, hook)))
                .toList());
    }

    private static boolean isHook(ReleaseObject object) {
        return Tree.of(object.body(), "metadata", "annotations", "helm.sh/hook").exists();
    }

    private static boolean losesData(LiveChange change) {
        ObjectId id = change.id();
        boolean takesItsClaims = Tree.of(change.before(), "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted")
                .string()
                .equals("Delete");
        return change.after() == null
                && (Kind.CLAIM.is(id)
                        || Kind.VOLUME.is(id)
                        || Kind.NAMESPACE.is(id)
                        || id.kind().startsWith("VolumeSnapshot")
                        || takesItsClaims);
    }

    private static ObjectChange as(ObjectChange.Role role, ObjectChange change) {
        return new ObjectChange(change.object(), change.type(), change.fields(), role);
    }
}
