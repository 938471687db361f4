package io.jenkins.plugins.berth.engine.release;

import java.util.Set;

/**
 * What the user wants of a rollout besides its target.
 *
 * @param description for the revision if it succeeds, or empty
 */
record RolloutRules(OperationOptions.Wait waitFor, String description, Set<Extra> extras) {
    enum Extra {
        RUN_HOOKS,
        CLEAN_UP_ON_FAILURE
    }

    boolean has(Extra extra) {
        return extras.contains(extra);
    }
}
