package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.internal.plan.RollbackGoal;
import java.io.Serializable;

/** Which earlier revision to deploy again, as a new revision. */
public final class RollbackRequest implements Serializable {
    private static final long serialVersionUID = 1L;

    final ReleaseId release;
    final int revision;
    final OperationOptions options;

    private RollbackRequest(ReleaseId release, int revision, OperationOptions options) {
        this.release = release;
        this.revision = revision;
        this.options = options;
    }

    /** To the given revision. As in Helm, 0 is the one before the latest, whatever became of it. */
    public static RollbackRequest toRevision(ReleaseId release, int revision, OperationOptions options) {
        if (revision < 0) {
            throw new BerthException(
                    "invalid revision " + revision + ": give a revision's number, or 0 for the previous one");
        }
        return new RollbackRequest(release, revision, options);
    }

    /** To the last revision before the latest that deployed successfully. */
    public static RollbackRequest toLastSuccessful(ReleaseId release, OperationOptions options) {
        return new RollbackRequest(release, RollbackGoal.LAST_SUCCESSFUL, options);
    }

    public ReleaseId release() {
        return release;
    }
}
