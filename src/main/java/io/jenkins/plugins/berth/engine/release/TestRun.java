package io.jenkins.plugins.berth.engine.release;

import java.util.ArrayList;
import java.util.List;

/** Runs a release's test hooks under its Lease. */
final class TestRun {
    private TestRun() {}

    static TestResult of(Operation operation, TestRequest request) {
        Recovery.run(operation);
        StoredRevision latest = operation.history.get(0);
        List<StoredHook> tests = latest.hooks(HookEvents.TEST).stream()
                .filter(hook -> request.only().isEmpty() || request.only().contains(hook.name()))
                .filter(hook -> !request.except().contains(hook.name()))
                .toList();
        if (latest.stamp().hookEvents().contains(HookEvents.TEST)) {
            operation.history.update(
                    latest.number(), revision -> revision.withStamp(stamp -> stamp.withoutPhases(HookEvents.TEST)));
        }
        List<HookRun> runs = new ArrayList<>();
        String cause = "";
        try {
            new HookRunner(operation, latest.number(), runs::add).run(HookEvents.TEST, tests);
        } catch (HookFailedException e) {
            cause = operation.mask.apply(e.getMessage());
        }
        StoredRevision tested = operation.history.get(latest.number());
        return new TestResult(
                operation.mask.apply(tested.summary()),
                runs,
                cause,
                operation.options.includeRecord ? tested.toRecord() : null);
    }
}
