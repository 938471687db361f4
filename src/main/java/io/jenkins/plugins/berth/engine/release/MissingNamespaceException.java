package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;

/** A release cannot be locked, because its namespace does not exist. */
final class MissingNamespaceException extends BerthException {
    private static final long serialVersionUID = 1L;

    MissingNamespaceException(String namespace) {
        super("namespace \"" + namespace + "\" not found; create it, or ask for that with --create-namespace");
    }
}
