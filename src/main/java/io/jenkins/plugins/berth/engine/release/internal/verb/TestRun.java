package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.release.HookRun;
import io.jenkins.plugins.berth.engine.release.TestRequest;
import io.jenkins.plugins.berth.engine.release.internal.hook.HookRunner;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.List;
import java.util.function.Consumer;

/** Runs a release's test hooks under its Lease. */
public record TestRun(Recovery recovery, History history, HookRunner hooks) {
    /** Throws {@link HookFailedException} if one fails. */
    public void run(TestRequest request, Consumer<HookRun> runs) {
        recovery.run();
        StoredRevision latest = history.get(0);
        List<StoredHook> tests = latest.hooks(HookEvents.TEST).stream()
                .filter(hook -> request.only().isEmpty() || request.only().contains(hook.name()))
                .filter(hook -> !request.except().contains(hook.name()))
                .toList();
        if (latest.details().hookEvents().contains(HookEvents.TEST)) {
            history.update(
                    latest.number(),
                    revision -> revision.withDetails(details -> details.withoutPhases(HookEvents.TEST)));
        }
        hooks.run(latest.number(), HookEvents.TEST, tests, runs);
    }
}
