package io.jenkins.plugins.berth.engine.release.internal.hook;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import java.util.List;

/** A hook has failed for good, as opposed to Berth having lost sight of it. */
public final class HookFailedException extends BerthException {
    private static final long serialVersionUID = 1L;

    HookFailedException(String problem, ObjectId hook) {
        this(problem, hook, List.of());
    }

    HookFailedException(String problem, ObjectId hook, List<Remedy> remedies) {
        super(Failure.of(Failure.Reason.HOOK_FAILED, problem).concerning(hook).remediedBy(remedies));
    }
}
