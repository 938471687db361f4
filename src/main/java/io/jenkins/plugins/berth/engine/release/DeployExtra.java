package io.jenkins.plugins.berth.engine.release;

/** What an install or upgrade may be asked to do beyond applying its chart. */
enum DeployExtra {
    CREATE_NAMESPACE,
    TAKE_OWNERSHIP,
    UNDO_ON_FAILURE
}
