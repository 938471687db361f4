package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;

/** A release cannot be locked, because its namespace does not exist. */
public final class MissingNamespaceException extends BerthException {
    private static final long serialVersionUID = 1L;

    public MissingNamespaceException(String namespace) {
        super(Failure.of(Failure.Reason.NOT_FOUND, "namespace \"" + namespace + "\" not found")
                .concerning("Namespace " + namespace)
                .remediedBy(Remedy.of("create it, or ask for that with {}", UserOption.CREATE_NAMESPACE)));
    }
}
