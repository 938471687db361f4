package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import java.util.List;
import java.util.Set;

/**
 * What the user wants of a rollout besides its target.
 *
 * @param description for the revision if it succeeds, or empty
 */
public record RolloutRules(OperationOptions.Wait waitFor, String description, Set<Extra> extras) {
    public enum Extra {
        RUN_HOOKS,
        CLEAN_UP_ON_FAILURE
    }

    boolean has(Extra extra) {
        return extras.contains(extra);
    }

    List<String> hookEventsOf(TargetRevision target) {
        return has(Extra.RUN_HOOKS) ? target.hookEvents() : List.of();
    }
}
