package io.jenkins.plugins.berth.engine.release.internal.apply;

/** What an install or upgrade may be asked to do beyond applying its chart. */
public enum DeployExtra {
    CREATE_NAMESPACE,
    TAKE_OWNERSHIP,
    UNDO_ON_FAILURE
}
