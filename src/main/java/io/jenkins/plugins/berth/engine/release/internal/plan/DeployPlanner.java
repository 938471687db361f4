package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.plan.ChartOrder.Permission;
import io.jenkins.plugins.berth.engine.release.internal.state.ReleaseState;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/**
 * Works out the revision that an install or upgrade is to make.
 *
 * @param asked which of the two the user asked for
 */
public record DeployPlanner(
        ChartOrder order,
        Action asked,
        TargetRevisions targets,
        CrdPlanner definitions,
        ClusterView view,
        Mask mask,
        Events events,
        Clock clock)
        implements Planner {
    // Far enough to change every part of a date and a time.
    private static final Duration ANOTHER_TIME = Duration.ofDays(400).plusSeconds(3_661);

    @Override
    public String requestDigest() {
        return order.digest();
    }

    @Override
    public Action action(ReleaseState observed) {
        ReleaseState state = observed.atRest();
        if (asked == Action.INSTALL) {
            checkNameIsFree(state);
            return Action.INSTALL;
        }
        if (state.isGone() && !order.allows(Permission.INSTALL_IF_MISSING)) {
            throw new BerthException(Failure.of(
                            Failure.Reason.NOT_FOUND,
                            "\"" + order.release().name() + "\" has no deployed releases in namespace "
                                    + order.release().namespace())
                    .remediedBy(Remedy.of("install it first, or add {}", UserOption.INSTALL)));
        }
        return state.isInstalled() ? Action.UPGRADE : Action.INSTALL;
    }

    @Override
    public Proposal propose(ReleaseState state) {
        Action action = action(state);
        History history = targets.history();
        RevisionRenderer renderer = new RevisionRenderer(order, action, mask);
        renderer.numbered(history.latestNumber() + 1);
        if (asked == Action.UPGRADE && !state.isGone()) {
            StoredRevision latest = history.get(0);
            StoredRevision base = history.find(history.deployedNumber()).orElse(latest);
            renderer.following(base, latest);
        }
        List<ReleaseObject> crds = definitions.toApply(renderer.definitions(), order.crds(), action);
        order.expectedDefinitions().forEach(targets.catalog()::expect);
        List<ReleaseObject> expected = order.expectedDefinitions().stream()
                .map(body -> new ReleaseObject(KindCatalog.idOf(body), "", body))
                .toList();
        Capabilities capabilities = view.capabilities();
        RevisionRenderer.Rendering rendering = renderer.render(capabilities, view.lookup(), clock, events);
        StoredRevision draft = rendering.revision().withDetails(details -> details.requestedAs(requestDigest()));
        TargetRevision target = targets.ofDraft(draft, rendering.manifests(), renderer.definitions())
                .after(crds, expected);
        return new Proposal(target, () -> {
            Clock later = Clock.offset(clock, ANOTHER_TIME);
            return new Fingerprint(target, renderer.renderAgain(capabilities, view.lookup(), later))
                    .with(order.chart());
        });
    }

    /** An operation that was cut short before the release was installed does not keep its name. */
    private void checkNameIsFree(ReleaseState state) {
        boolean cutShort = state instanceof ReleaseState.Interrupted || state instanceof ReleaseState.Uninstalling;
        boolean free = order.allows(Permission.REUSE_NAME)
                || state instanceof ReleaseState.Absent
                || state instanceof ReleaseState.Purging
                || (cutShort && !state.isInstalled());
        boolean replaceable = cutShort || state instanceof ReleaseState.Failed || state.isGone();
        if (!free && !(replaceable && order.allows(Permission.REPLACE))) {
            throw new BerthException(Failure.of(
                            Failure.Reason.IN_USE,
                            "cannot reuse a name that is still in use: release " + order.release() + " is "
                                    + targets.history().get(0).summary().status())
                    .remediedBy(
                            replaceable
                                    ? Remedy.of("{} installs over it", UserOption.REPLACE)
                                    : Remedy.of("upgrade it instead")));
        }
    }
}
