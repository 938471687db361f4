package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;

/** Dry runs and plans. They take no Lease and write nothing. */
record Previews(StateObserver observer, LiveDiff liveDiff, RolloutRules rules, Mask mask, Events events) {
    private static final int GENERATED_NAMED = 5;

    /** Renders a first install as if there were no cluster. */
    static void offline(ChartOrder order, Clock clock, Events events, Mask mask, Report report) {
        RevisionRenderer.Rendering rendering = new RevisionRenderer(order, Deployment.Action.INSTALL, mask)
                .render(Capabilities.DEFAULT, ClusterLookup.NONE, clock, mask.over(events));
        report.compare(List.of(), Catalog.unplaced(rendering.manifests()));
        report.revision(rendering.revision().withInfo("description", "Dry run complete"));
    }

    void dryRun(Planner planner, OperationOptions.DryRun where, Report report) {
        ReleaseState state = observer.observeReadable();
        report.action(planner.action(state));
        Target target = planner.propose(state).target();
        observer.history().checkFits(target.revision());
        report.compare(target.before(), target.objects());
        if (where == OperationOptions.DryRun.SERVER) {
            report.diff(liveDiff.plan(target));
        }
        report.revision(target.revision().withInfo("description", "Dry run complete"));
    }

    ReleasePlan plan(Planner planner) {
        Planner.Proposal proposal = planner.propose(observer.observeReadable());
        Target target = proposal.target();
        observer.history().checkFits(target.revision());
        ReleaseDiff diff = liveDiff.plan(target);
        Fingerprint fingerprint = proposal.fingerprint().get();
        List<String> generated = fingerprint.generated();
        if (!generated.isEmpty()) {
            events.warning("the chart generates these fields anew at each render, so they will differ from the plan: "
                    + generated.stream().limit(GENERATED_NAMED).collect(Collectors.joining(", "))
                    + (generated.size() > GENERATED_NAMED
                            ? " and " + (generated.size() - GENERATED_NAMED) + " more"
                            : ""));
        }
        return new ReleasePlan(
                target.action(),
                mask.apply(target.revision().summary()),
                diff,
                rules.has(RolloutRules.Extra.RUN_HOOKS)
                        ? target.hookNames().stream().map(mask::apply).toList()
                        : List.of(),
                PlanToken.of(observer.history(), fingerprint).toString());
    }
}
