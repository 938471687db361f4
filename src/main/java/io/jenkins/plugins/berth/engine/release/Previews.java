package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;

/** Dry runs and plans. They take no Lease and write nothing. */
final class Previews {
    private static final int GENERATED_NAMED = 5;

    private Previews() {}

    /** Renders a first install as if there were no cluster. */
    static void offline(Chart chart, DeployRequest request, Clock clock, Events events, Mask mask, Report report) {
        Draft.Rendering rendering = new Draft(chart, request, Deployment.Action.INSTALL, mask)
                .render(Capabilities.DEFAULT, ClusterLookup.NONE, clock, mask.over(events));
        report.compare(List.of(), Catalog.unplaced(rendering.manifests()));
        report.revision(rendering.revision().withInfo("description", "Dry run complete"));
    }

    static void dryRun(Operation operation, Planner planner, Report report) {
        report.action(planner.action(operation));
        Target target = planner.propose(operation).target();
        operation.history.checkFits(target.revision());
        report.compare(target.before(), target.objects());
        if (operation.options.dryRun == OperationOptions.DryRun.SERVER) {
            report.diff(new LiveDiff(operation).plan(target));
        }
        report.revision(target.revision().withInfo("description", "Dry run complete"));
    }

    static ReleasePlan plan(Operation operation, Planner planner) {
        Planner.Proposal proposal = planner.propose(operation);
        Target target = proposal.target();
        operation.history.checkFits(target.revision());
        ReleaseDiff diff = new LiveDiff(operation).plan(target);
        Fingerprint fingerprint = proposal.fingerprint().get();
        List<String> generated = fingerprint.generated();
        if (!generated.isEmpty()) {
            operation.events.warning(
                    "the chart generates these fields anew at each render, so they will differ from the plan: "
                            + generated.stream().limit(GENERATED_NAMED).collect(Collectors.joining(", "))
                            + (generated.size() > GENERATED_NAMED
                                    ? " and " + (generated.size() - GENERATED_NAMED) + " more"
                                    : ""));
        }
        return new ReleasePlan(
                target.action(),
                operation.mask.apply(target.revision().summary()),
                diff,
                target.hooks(operation),
                PlanToken.of(operation, fingerprint).toString());
    }
}
