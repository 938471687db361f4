package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;

/** The cluster has no revision of the release. */
public final class ReleaseNotFoundException extends BerthException {
    private static final long serialVersionUID = 1L;

    ReleaseNotFoundException(ReleaseId release) {
        super("release: not found: namespace " + release.namespace() + " has no release named " + release.name());
    }
}
