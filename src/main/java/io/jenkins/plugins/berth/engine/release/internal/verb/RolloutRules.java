package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import java.util.ArrayList;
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
        RUN_TESTS,
        CLEAN_UP_ON_FAILURE
    }

    /** A rollback that undoes a failure is not tested, as nothing could undo it in turn. */
    boolean tests(TargetRevision target) {
        return has(Extra.RUN_TESTS) && target.action() != Deployment.Action.ROLLBACK;
    }

    boolean has(Extra extra) {
        return extras.contains(extra);
    }

    List<String> hookEventsOf(TargetRevision target) {
        List<String> events = new ArrayList<>(has(Extra.RUN_HOOKS) ? target.hookEvents() : List.of());
        if (tests(target)) {
            events.add(HookEvents.TEST);
        }
        return events;
    }
}
