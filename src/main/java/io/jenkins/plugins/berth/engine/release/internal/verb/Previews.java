package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.internal.diff.LiveDiff;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.plan.ChartOrder;
import io.jenkins.plugins.berth.engine.release.internal.plan.Fingerprint;
import io.jenkins.plugins.berth.engine.release.internal.plan.PlanToken;
import io.jenkins.plugins.berth.engine.release.internal.plan.Planner;
import io.jenkins.plugins.berth.engine.release.internal.plan.RevisionRenderer;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import io.jenkins.plugins.berth.engine.release.internal.state.ReleaseState;
import io.jenkins.plugins.berth.engine.release.internal.state.StateObserver;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;

/** Dry runs and plans. They take no Lease and write nothing. */
public record Previews(StateObserver observer, LiveDiff liveDiff, RolloutRules rules, Mask mask, Events events) {
    private static final int GENERATED_NAMED = 5;

    /** Renders a first install as if there were no cluster. */
    public static void offline(ChartOrder order, Clock clock, Events events, Mask mask, DeploymentReport report) {
        RevisionRenderer.Rendering rendering = new RevisionRenderer(order, Deployment.Action.INSTALL, mask)
                .render(Capabilities.DEFAULT, ClusterLookup.NONE, clock, mask.over(events));
        report.compare(List.of(), KindCatalog.unplaced(rendering.manifests()));
        report.revision(rendering.revision().withInfo("description", "Dry run complete"));
    }

    public void dryRun(Planner planner, OperationOptions.DryRun where, DeploymentReport report) {
        ReleaseState state = observer.observeReadable();
        report.action(planner.action(state));
        TargetRevision target = planner.propose(state).target();
        observer.history().checkFits(target.revision());
        report.compare(target.before(), target.objects());
        if (where == OperationOptions.DryRun.SERVER) {
            report.diff(liveDiff.plan(target));
        }
        report.revision(target.revision().withInfo("description", "Dry run complete"));
    }

    public ReleasePlan plan(Planner planner) {
        Planner.Proposal proposal = planner.propose(observer.observeReadable());
        TargetRevision target = proposal.target();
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
