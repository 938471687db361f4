package io.jenkins.plugins.berth.engine.release;

import java.util.ArrayList;
import java.util.List;

/** The hooks that a finished operation ran, as far as its record tells. Their logs are not stored. */
final class RecordedHooks {
    private RecordedHooks() {}

    static List<HookRun> of(Operation operation, StoredRevision revision) {
        Deployment.Action action = revision.stamp().action().orElse(Deployment.Action.UPGRADE);
        List<HookRun> runs = new ArrayList<>();
        for (String event : List.of(HookEvents.before(action), HookEvents.after(action))) {
            for (StoredHook hook : revision.hooks(event)) {
                StoredHook.Phase phase = revision.stamp().phase(event, hook);
                if (phase != StoredHook.Phase.NOT_STARTED) {
                    operation.catalog.stored(hook.manifests()).stream()
                            .limit(1)
                            .forEach(object -> runs.add(new HookRun(
                                    event,
                                    operation.mask.apply(object.id()),
                                    phase == StoredHook.Phase.SUCCEEDED,
                                    hook.started(),
                                    hook.completed(),
                                    "")));
                }
            }
        }
        return runs;
    }
}
