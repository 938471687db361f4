package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;

/** The cluster has no revision of the release. */
public final class ReleaseNotFoundException extends BerthException {
    private static final long serialVersionUID = 1L;

    public ReleaseNotFoundException(ReleaseId release) {
        this(Failure.of(
                Failure.Reason.NOT_FOUND,
                "release: not found: namespace " + release.namespace() + " has no release named " + release.name()));
    }

    private ReleaseNotFoundException(Failure failure) {
        super(failure);
    }

    @Override
    public ReleaseNotFoundException with(Failure changed) {
        return new ReleaseNotFoundException(changed);
    }
}
