package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.OperationOptions.ServerSide;
import io.jenkins.plugins.berth.engine.release.internal.object.ApplyMethod;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;

/** How the user asked for objects to be written. */
public record ApplyChoice(ServerSide serverSide, boolean replace) {
    /** {@code usual} is the method of the revision that this one follows, or that it goes back to. */
    ApplyMethod method(ApplyMethod usual, Deployment.Action action) {
        boolean onServer = serverSide == ServerSide.AUTO ? usual == ApplyMethod.SERVER : serverSide == ServerSide.TRUE;
        if (onServer && replace && action != Deployment.Action.INSTALL) {
            throw new BerthException(
                    Failure.of(Failure.Reason.OTHER, "objects cannot be both replaced and applied on the server")
                            .remediedBy(Remedy.of("to replace them, add {}", UserOption.CLIENT_SIDE)));
        }
        return onServer ? ApplyMethod.SERVER : replace ? ApplyMethod.REPLACE : ApplyMethod.CLIENT;
    }

    public boolean agreesWith(StoredRevision revision) {
        return method(revision.applyMethod(), revision.action()) == revision.applyMethod();
    }
}
