package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.Deployment.Outcome;
import io.jenkins.plugins.berth.engine.release.HookRun;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.internal.apply.Rehearsal;
import io.jenkins.plugins.berth.engine.release.internal.diff.ChangeSet;
import io.jenkins.plugins.berth.engine.release.internal.diff.Differ;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.mask.MaskedManifest;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers what an operation does as it goes, so that a failure at any point still has a result. */
public final class DeploymentReport {
    private final ReleaseId release;
    private final Mask mask;
    private final List<HookRun> hooks = new ArrayList<>();
    private final List<ObjectId> kept = new ArrayList<>();
    private Action action;
    private @Nullable StoredRevision revision;
    private ReleaseDiff diff = ReleaseDiff.NONE;
    private List<ObjectStatus> objects = List.of();
    private String manifest = "";
    private boolean changed;
    private boolean undone;
    private @Nullable Revision restored;

    public DeploymentReport(ReleaseId release, Action action, Mask mask) {
        this.release = release;
        this.action = action;
        this.mask = mask;
    }

    public Outcome outcomeOfFailure() {
        if (undone) {
            return Outcome.ROLLED_BACK;
        }
        return changed || revision != null ? Outcome.FAILED : Outcome.REFUSED;
    }

    boolean hasRevision() {
        return revision != null;
    }

    /** For a change that no revision tells of. */
    void clusterChanged() {
        changed = true;
    }

    public void action(Action actual) {
        action = actual;
    }

    void revision(StoredRevision current) {
        revision = current;
    }

    void compare(List<ReleaseObject> before, List<ReleaseObject> after) {
        diff = ChangeSet.between(before, after, new Differ(mask));
        manifest = MaskedManifest.of(after, mask);
    }

    /** What changes in the cluster, which is not always what differs between two manifests. */
    void changes(TargetRevision target, Rehearsal rehearsal) {
        diff = ChangeSet.of(rehearsal.changes(), target.baseline().hooks(), target.hooks(), new Differ(mask));
        manifest = MaskedManifest.of(target.objectsAndHooks(), mask);
    }

    void compare(TargetRevision target) {
        compare(target.baseline().objectsAndHooks(), target.objectsAndHooks());
    }

    void objects(List<ObjectStatus> states) {
        objects = states;
    }

    void kept(List<ObjectId> ids) {
        kept.addAll(ids);
    }

    void hook(HookRun run) {
        hooks.add(run);
    }

    void uninstalled() {
        undone = true;
    }

    void rolledBack(StoredRevision restoring) {
        undone = true;
        restored = mask.apply(restoring.summary());
    }

    /** A report for the undoing of this operation. Only its hooks belong to this one too. */
    DeploymentReport ofUndoing() {
        return new DeploymentReport(release, action, mask);
    }

    void addHooksOf(DeploymentReport undoing) {
        hooks.addAll(undoing.hooks);
    }

    /** The cause must be masked. */
    public Deployment result(Outcome outcome, String cause, Function<StoredRevision, Optional<ReleaseRecord>> record) {
        return new Deployment(
                release,
                action,
                outcome,
                revision == null ? null : mask.apply(revision.summary()),
                restored,
                manifest,
                diff,
                mask.apply(objects),
                kept.stream().map(mask::apply).toList(),
                hooks,
                revision == null ? "" : mask.apply(revision.info("notes").string()),
                cause,
                Optional.ofNullable(revision).flatMap(record).orElse(null));
    }
}
