package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.internal.apply.Applier;
import io.jenkins.plugins.berth.engine.release.internal.apply.DeployExtra;
import io.jenkins.plugins.berth.engine.release.internal.apply.Preflight;
import io.jenkins.plugins.berth.engine.release.internal.apply.Remover;
import io.jenkins.plugins.berth.engine.release.internal.diff.Differ;
import io.jenkins.plugins.berth.engine.release.internal.diff.LiveDiff;
import io.jenkins.plugins.berth.engine.release.internal.hook.HookObjects;
import io.jenkins.plugins.berth.engine.release.internal.hook.HookRunner;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveReader;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import io.jenkins.plugins.berth.engine.release.internal.plan.ChartOrder;
import io.jenkins.plugins.berth.engine.release.internal.plan.ClusterView;
import io.jenkins.plugins.berth.engine.release.internal.plan.CrdPlanner;
import io.jenkins.plugins.berth.engine.release.internal.plan.DeployPlanner;
import io.jenkins.plugins.berth.engine.release.internal.plan.Planner;
import io.jenkins.plugins.berth.engine.release.internal.plan.RollbackGoal;
import io.jenkins.plugins.berth.engine.release.internal.plan.RollbackPlanner;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevisions;
import io.jenkins.plugins.berth.engine.release.internal.state.StateObserver;
import io.jenkins.plugins.berth.engine.release.internal.state.StatusChanges;
import io.jenkins.plugins.berth.engine.release.internal.store.Caller;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.ReleaseLock;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionStore;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import io.jenkins.plugins.berth.engine.release.internal.verb.Deployer;
import io.jenkins.plugins.berth.engine.release.internal.verb.DeploymentReport;
import io.jenkins.plugins.berth.engine.release.internal.verb.Previews;
import io.jenkins.plugins.berth.engine.release.internal.verb.Recovery;
import io.jenkins.plugins.berth.engine.release.internal.verb.Rollout;
import io.jenkins.plugins.berth.engine.release.internal.verb.RolloutRules;
import io.jenkins.plugins.berth.engine.release.internal.verb.TestRun;
import io.jenkins.plugins.berth.engine.release.internal.verb.Undoing;
import io.jenkins.plugins.berth.engine.release.internal.verb.UninstallTerms;
import io.jenkins.plugins.berth.engine.release.internal.verb.Uninstallation;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Builds the machinery for one call on one release, and gives each part what it needs. No part sees this class. Events
 * are masked, and writes stop when the lock is lost.
 */
final class Assembly {
    private final ReleaseId release;
    private final OperationOptions options;
    private final Mask mask;
    private final Events events;
    private final Clock clock;
    private final Cluster cluster;
    private final KindCatalog catalog;
    private final History history;
    private final StateObserver observer;
    private final LiveReader reader;
    private final Waits waits;
    private final TargetRevisions targets;
    private final Applier applier;
    private final Remover remover;
    private final HookRunner hooks;
    private final Recovery recovery;

    /** Reads the release's history, so it must be made after the lock has been taken. */
    Assembly(
            Cluster shared,
            Events told,
            Clock clock,
            ReleaseId release,
            OperationOptions options,
            Mask mask,
            ReleaseLock lock) {
        this.release = release;
        this.options = options;
        this.mask = mask;
        this.clock = clock;
        events = mask.over(told);
        cluster = lock.fence(shared.reportingTo(events));
        catalog = new KindCatalog(cluster.discovery(), release.namespace(), events);
        history = new History(new RevisionStore(cluster, release, clock, lock.hold()), mask);
        observer = new StateObserver(history, lock.hold(), clock, options.takeOverAfter);
        reader = new LiveReader(cluster, catalog);
        waits = new Waits(cluster, events, options.timeout, options.gracePeriod);
        String operationId = options.operationId.isEmpty() ? UUID.randomUUID().toString() : options.operationId;
        targets = new TargetRevisions(history, catalog, new Caller(operationId, mask.apply(options.provenance)));
        applier = new Applier(waits, options.forceConflicts ? Applier.AS_HELM.forced() : Applier.AS_HELM);
        Ownership ownership = new Ownership(release);
        remover = new Remover(catalog, reader, waits, ownership, events);
        hooks = new HookRunner(
                history, new HookObjects(catalog, reader, applier, waits, ownership, events), mask, events, clock);
        recovery = new Recovery(observer, history, new StatusChanges(history, mask, events), hooks);
    }

    History history() {
        return history;
    }

    StateObserver observer() {
        return observer;
    }

    Mask mask() {
        return mask;
    }

    List<ReleaseObject> objectsOf(StoredRevision revision) {
        return catalog.objectsOf(revision.manifest());
    }

    LiveReader reader() {
        return reader;
    }

    Planner planner(ChartOrder order, Action asked) {
        ClusterView view = new ClusterView(cluster, catalog, options.dryRun);
        CrdPlanner definitions = new CrdPlanner(cluster, catalog, waits, events);
        return new DeployPlanner(order, asked, targets, definitions, view, mask, events, clock);
    }

    Planner planner(RollbackGoal goal) {
        return new RollbackPlanner(goal, targets, clock);
    }

    void deploy(Planner planner, Set<DeployExtra> extras, DeploymentReport report) {
        boolean undoes = extras.contains(DeployExtra.UNDO_ON_FAILURE);
        RolloutRules rules =
                options.rolloutRules(undoes ? OperationOptions.Wait.READY : OperationOptions.Wait.HOOKS_ONLY);
        Rollout rollout = new Rollout(
                rules, history, recovery.statuses(), preflight(extras), reader, applier, remover, hooks, waits, events);
        Optional<Undoing> undoing = undoes
                ? Optional.of(new Undoing(
                        observer, targets, rollout, uninstallation(UninstallTerms.DEFAULT, rules), clock, events))
                : Optional.empty();
        Optional<StoredRevision> earlier =
                options.operationId.isEmpty() ? Optional.empty() : history.madeBy(options.operationId);
        new Deployer(observer, recovery, targets, rollout, hooks, reader, undoing, events)
                .run(planner, new Deployer.Terms(earlier, options.planToken, options.historyMax), report);
    }

    Uninstallation uninstallation(UninstallTerms terms) {
        return uninstallation(terms, options.rolloutRules(OperationOptions.Wait.HOOKS_ONLY));
    }

    TestRun testRun() {
        return new TestRun(recovery, history, hooks);
    }

    Previews previews(Set<DeployExtra> extras) {
        return new Previews(
                observer, liveDiff(extras), options.rolloutRules(OperationOptions.Wait.HOOKS_ONLY), mask, events);
    }

    LiveDiff liveDiff(Set<DeployExtra> extras) {
        history.maskUnsettled();
        return new LiveDiff(
                cluster,
                catalog,
                reader,
                preflight(extras),
                applier,
                remover,
                new Ownership(release),
                new Differ(mask),
                events);
    }

    private Uninstallation uninstallation(UninstallTerms terms, RolloutRules rules) {
        return new Uninstallation(terms, rules, recovery, targets, remover, waits, clock, events);
    }

    private Preflight preflight(Set<DeployExtra> extras) {
        return new Preflight(cluster, catalog, new Ownership(release), extras, events);
    }
}
