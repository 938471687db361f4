package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.Deployment.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers what an operation does as it goes, so that a failure at any point still has a result. */
final class Report {
    private final ReleaseId release;
    private final OperationOptions options;
    private final Mask mask;
    private final Face face;
    private final List<HookRun> hooks = new ArrayList<>();
    private final List<ObjectId> kept = new ArrayList<>();
    private Action action;
    private @Nullable StoredRevision revision;
    private ReleaseDiff diff = ReleaseDiff.NONE;
    private List<ObjectStatus> objects = List.of();
    private String manifest = "";
    private boolean undone;
    private @Nullable Revision restored;

    Report(ReleaseId release, Action action, OperationOptions options, Mask mask, Face face) {
        this.face = face;
        this.release = release;
        this.action = action;
        this.options = options;
        this.mask = mask;
    }

    /** Does the work, and turns its failure into a {@link DeploymentException}. */
    Deployment of(Runnable work) {
        return of(work, Outcome.SUCCEEDED);
    }

    Deployment ofDryRun(Runnable work) {
        return of(work, Outcome.DRY_RUN);
    }

    private Deployment of(Runnable work, Outcome success) {
        try {
            work.run();
        } catch (CancelledException e) {
            if (revision != null) {
                e.addSuppressed(failed(Outcome.FAILED, e));
            }
            throw e;
        } catch (BerthException e) {
            Outcome failed = undone ? Outcome.ROLLED_BACK : Outcome.FAILED;
            throw failed(revision == null ? Outcome.REFUSED : failed, e);
        }
        return result(success, "");
    }

    private DeploymentException failed(Outcome outcome, BerthException cause) {
        Failure failure = cause.failure().masked(mask::apply);
        return new DeploymentException(result(outcome, failure.wordedFor(face)), failure);
    }

    void action(Action actual) {
        action = actual;
    }

    void revision(StoredRevision current) {
        revision = current;
    }

    void compare(List<ReleaseObject> before, List<ReleaseObject> after) {
        diff = new Differ(mask).between(before, after);
        manifest = MaskedManifest.of(after, mask);
    }

    void diff(ReleaseDiff changes) {
        diff = changes;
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
    Report ofUndoing() {
        return new Report(release, action, options, mask, face);
    }

    void addHooksOf(Report undoing) {
        hooks.addAll(undoing.hooks);
    }

    private Deployment result(Outcome outcome, String cause) {
        return new Deployment(
                release,
                action,
                outcome,
                revision == null ? null : mask.apply(revision.summary()),
                restored,
                manifest,
                diff,
                ObjectStates.masked(objects, mask),
                kept.stream().map(mask::apply).toList(),
                hooks,
                revision == null ? "" : mask.apply(revision.info("notes").string()),
                cause,
                revision != null && options.includeRecord ? revision.toRecord() : null);
    }
}
