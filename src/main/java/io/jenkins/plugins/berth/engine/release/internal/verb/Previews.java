package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.internal.apply.DeployExtra;
import io.jenkins.plugins.berth.engine.release.internal.apply.Preflight;
import io.jenkins.plugins.berth.engine.release.internal.apply.Rehearsal;
import io.jenkins.plugins.berth.engine.release.internal.diff.ChangeSet;
import io.jenkins.plugins.berth.engine.release.internal.diff.Differ;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveChange;
import io.jenkins.plugins.berth.engine.release.internal.plan.ChartOrder;
import io.jenkins.plugins.berth.engine.release.internal.plan.Fingerprint;
import io.jenkins.plugins.berth.engine.release.internal.plan.PlanToken;
import io.jenkins.plugins.berth.engine.release.internal.plan.Planner;
import io.jenkins.plugins.berth.engine.release.internal.plan.RevisionRenderer;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import io.jenkins.plugins.berth.engine.release.internal.state.ReleaseState;
import io.jenkins.plugins.berth.engine.release.internal.state.StateObserver;
import io.jenkins.plugins.berth.engine.release.internal.store.MissingNamespaceException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Dry runs and plans. They take no Lease and write nothing. */
public record Previews(StateObserver observer, Preflight preflight, RolloutRules rules, Mask mask, Events events) {
    private static final int GENERATED_NAMED = 5;

    /** Renders a first install as if there were no cluster. */
    public static void offline(ChartOrder order, Clock clock, Events events, Mask mask, DeploymentReport report) {
        RevisionRenderer.Rendering rendering = new RevisionRenderer(order, Deployment.Action.INSTALL, mask)
                .render(Capabilities.DEFAULT, ClusterLookup.NONE, clock, mask.over(events));
        report.compare(
                List.of(),
                KindCatalog.unplaced(
                        Stream.concat(rendering.manifests().stream(), rendering.revision().hookManifests().stream())
                                .toList()));
        report.revision(rendering.revision().withInfo("description", "Dry run complete"));
    }

    public void dryRun(Planner planner, OperationOptions.DryRun where, DeploymentReport report) {
        ReleaseState state = observer.observeReadable();
        report.action(planner.action(state));
        TargetRevision target = planner.propose(state).target();
        observer.history().checkFits(target.revision());
        if (where == OperationOptions.DryRun.SERVER) {
            missingNamespace()
                    .ifPresent(missing -> events.warning(missing.failure().wordedFor(events.face())));
            report.changes(target, rehearse(target));
        } else {
            report.compare(target);
        }
        report.revision(target.revision().withInfo("description", "Dry run complete"));
    }

    /** Refuses all that it can before the release's namespace is made, and returns the target. */
    public TargetRevision checkWithoutNamespace(Planner planner, DeploymentReport report) {
        ReleaseState state = observer.observe();
        report.action(planner.action(state));
        TargetRevision target = planner.propose(state).target();
        observer.history().checkFits(target.revision());
        if (!preflight.owners().extras().contains(DeployExtra.CREATE_NAMESPACE)) {
            throw new MissingNamespaceException(target.revision().release().namespace());
        }
        try {
            rehearse(target);
        } catch (BerthException e) {
            // Some clusters give whoever makes a namespace the rights in it.
            if (e.failure().reason() != Failure.Reason.DENIED) {
                throw e;
            }
        }
        return target;
    }

    public ReleasePlan plan(Planner planner) {
        Planner.Proposal proposal = planner.propose(observer.observeReadable());
        TargetRevision target = proposal.target();
        observer.history().checkFits(target.revision());
        missingNamespace()
                .filter(missing -> target.expected().stream()
                        .noneMatch(
                                object -> Kind.isNamespaceOf(observer.history().release(), object.id())))
                .ifPresent(missing -> {
                    throw missing;
                });
        List<LiveChange> changes = rehearse(target).changes();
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
                ChangeSet.of(changes, target.baseline().hooks(), target.hooks(), new Differ(mask)),
                rules.hookEventsOf(target).stream()
                        .flatMap(event -> target.hooksToRun(event).stream()
                                .map(hook -> mask.apply(event + " " + hook.kind() + " " + hook.name())))
                        .toList(),
                PlanToken.of(observer.history(), fingerprint, changes).toString());
    }

    private Rehearsal rehearse(TargetRevision target) {
        return preflight.rehearse(target, rules.hookEventsOf(target));
    }

    private Optional<MissingNamespaceException> missingNamespace() {
        boolean missing = !preflight.owners().extras().contains(DeployExtra.CREATE_NAMESPACE)
                && observer.history().lacksNamespace();
        return missing
                ? Optional.of(new MissingNamespaceException(
                        observer.history().release().namespace()))
                : Optional.empty();
    }
}
