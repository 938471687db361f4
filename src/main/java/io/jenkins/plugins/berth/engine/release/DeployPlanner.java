package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Works out the revision that an install or upgrade is to make. */
final class DeployPlanner implements Planner {
    // Far enough to change every part of a date and a time.
    private static final Duration ANOTHER_TIME = Duration.ofDays(400).plusSeconds(3_661);

    private final Chart chart;
    private final DeployRequest request;
    private final Action asked;

    DeployPlanner(Chart chart, DeployRequest request, Action asked) {
        this.chart = chart;
        this.request = request;
        this.asked = asked;
    }

    @Override
    public Action action(Operation operation) {
        Optional<StoredRevision> latest = operation.history.latest();
        boolean gone = latest.map(revision -> revision.status() == RevisionStatus.UNINSTALLED)
                .orElse(true);
        boolean unfinished = latest.filter(DeployPlanner::isUnfinishedInstall).isPresent();
        if (asked == Action.INSTALL) {
            boolean replaceable = gone || latest.orElseThrow().status() == RevisionStatus.FAILED;
            boolean dryRun = request.options.dryRun != OperationOptions.DryRun.NONE;
            if (latest.isPresent() && !unfinished && !dryRun && !(request.replace && replaceable)) {
                throw new BerthException("cannot reuse a name that is still in use: release " + request.release + " is "
                        + latest.get().status()
                        + (replaceable ? "; --replace installs over it" : "; upgrade it instead"));
            }
            return Action.INSTALL;
        }
        if (gone && !request.installIfMissing) {
            throw new BerthException("\"" + request.release.name() + "\" has no deployed releases in namespace "
                    + request.release.namespace() + "; install it first, or add --install");
        }
        return gone || (unfinished && request.installIfMissing) ? Action.INSTALL : Action.UPGRADE;
    }

    @Override
    public Proposal propose(Operation operation) {
        Action action = action(operation);
        Draft draft = new Draft(chart, request, action, operation.mask);
        History history = operation.history;
        draft.numbered(history.latestNumber() + 1);
        history.latest()
                .filter(latest -> asked == Action.UPGRADE && latest.status() != RevisionStatus.UNINSTALLED)
                .ifPresent(latest -> {
                    StoredRevision base = history.find(history.deployedNumber()).orElse(latest);
                    draft.following(base, history.secretDigests(base), latest);
                });
        List<ReleaseObject> definitions = Definitions.toApply(operation, draft.definitions(), request.crds, action);
        ClusterView view = new ClusterView(operation);
        Capabilities capabilities = view.capabilities();
        ClusterLookup lookup = request.options.dryRun == OperationOptions.DryRun.CLIENT ? ClusterLookup.NONE : view;
        Draft.Rendering rendering = draft.render(capabilities, lookup, operation.clock, operation.events);
        Target target = Target.of(operation, action, rendering.revision(), rendering.manifests())
                .withDefinitions(definitions)
                .takingOwnership(request.takeOwnership);
        return new Proposal(target, () -> {
            Clock later = Clock.offset(operation.clock, ANOTHER_TIME);
            return new Fingerprint(
                            target,
                            draft.render(capabilities, lookup, later, Events.NONE)
                                    .revision())
                    .with(chart);
        });
    }

    /** Its install hooks may never have run, so it is installed again rather than upgraded. */
    private static boolean isUnfinishedInstall(StoredRevision latest) {
        return latest.status() == RevisionStatus.PENDING_INSTALL
                || (latest.status() == RevisionStatus.FAILED
                        && latest.stamp().interruptedStatus() == RevisionStatus.PENDING_INSTALL);
    }
}
