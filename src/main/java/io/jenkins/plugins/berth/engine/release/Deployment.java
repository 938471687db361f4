package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an install, upgrade, rollback or uninstall did, with secrets masked.
 *
 * @param revision the revision that it made or removed; null if it was refused or found nothing to uninstall
 * @param restored the revision that the automatic rollback of a failed upgrade made, or null
 * @param manifest the revision's objects as YAML, for {@link Releases#compare}; empty for an uninstall
 * @param diff from the manifest that was deployed before to this one
 * @param kept the objects that were left in place although the release no longer has them
 * @param cause why it failed, or empty
 * @param record null unless {@link OperationOptions.Builder#includeRecord} asked for it
 */
public record Deployment(
        ReleaseId release,
        Action action,
        Outcome outcome,
        @Nullable Revision revision,
        @Nullable Revision restored,
        String manifest,
        ReleaseDiff diff,
        List<ObjectStatus> objects,
        List<ObjectId> kept,
        List<HookRun> hooks,
        String notes,
        String cause,
        @Nullable ReleaseRecord record)
        implements Serializable {

    /** What was attempted. */
    public enum Action {
        INSTALL,
        UPGRADE,
        ROLLBACK,
        UNINSTALL
    }

    /** How it ended. All but the first two come in a {@link DeploymentException}. */
    public enum Outcome {
        SUCCEEDED,
        DRY_RUN,
        /** It stopped before it made a revision. */
        REFUSED,
        FAILED,
        /** It failed and was undone: an upgrade by a rollback, an install by an uninstall. */
        ROLLED_BACK
    }

    public Deployment {
        objects = List.copyOf(objects);
        kept = List.copyOf(kept);
        hooks = List.copyOf(hooks);
    }
}
