package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.internal.Recollection;
import io.jenkins.plugins.berth.engine.release.internal.apply.Applier;
import io.jenkins.plugins.berth.engine.release.internal.apply.ApplyTerms;
import io.jenkins.plugins.berth.engine.release.internal.apply.DeployExtra;
import io.jenkins.plugins.berth.engine.release.internal.apply.OwnerCheck;
import io.jenkins.plugins.berth.engine.release.internal.apply.Preflight;
import io.jenkins.plugins.berth.engine.release.internal.apply.remove.Remover;
import io.jenkins.plugins.berth.engine.release.internal.diff.Differ;
import io.jenkins.plugins.berth.engine.release.internal.diff.Drift;
import io.jenkins.plugins.berth.engine.release.internal.hook.HookObjects;
import io.jenkins.plugins.berth.engine.release.internal.hook.HookRunner;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveReader;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import io.jenkins.plugins.berth.engine.release.internal.plan.ApplyChoice;
import io.jenkins.plugins.berth.engine.release.internal.plan.ChartOrder;
import io.jenkins.plugins.berth.engine.release.internal.plan.ClusterView;
import io.jenkins.plugins.berth.engine.release.internal.plan.CrdPlanner;
import io.jenkins.plugins.berth.engine.release.internal.plan.DeployPlanner;
import io.jenkins.plugins.berth.engine.release.internal.plan.OtherReleases;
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
    private final Recollection recollection;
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
    Assembly(ReleaseCall call, ReleaseLock lock) {
        release = call.release();
        options = call.options();
        mask = call.mask();
        clock = call.clock();
        recollection = call.recollection();
        events = mask.over(call.events());
        cluster = lock.fence(call.cluster().withTimeout(options.timeout).reportingTo(events));
        catalog = new KindCatalog(cluster.discovery(), release.namespace(), events);
        history = new History(new RevisionStore(cluster, release, clock, lock.hold(), recollection), mask);
        observer = new StateObserver(history, lock.hold(), clock, options.takeOverAfter);
        reader = new LiveReader(cluster, catalog);
        waits = new Waits(
                cluster, events, options.timeout, Optional.ofNullable(options.gracePeriod), options.stableFor());
        String operationId = options.operationId.isEmpty() ? UUID.randomUUID().toString() : options.operationId;
        targets = new TargetRevisions(
                history,
                catalog,
                new Caller(operationId, mask.apply(options.provenance)),
                new ApplyChoice(options.serverSide(), options.forceReplace));
        applier = new Applier(waits);
        Ownership ownership = new Ownership(release);
        remover = new Remover(catalog, reader, waits, ownership, events);
        hooks = new HookRunner(
                history,
                new HookObjects(catalog, reader, applier, waits, ownership, conflicts(), events),
                mask,
                events,
                clock);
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
        CrdPlanner definitions = new CrdPlanner(cluster, catalog, waits, options.serverSide(), events);
        return new DeployPlanner(order, asked, targets, definitions, view, mask, events, clock);
    }

    Planner planner(RollbackGoal goal) {
        return new RollbackPlanner(goal, targets, clock, events);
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
                observer, preflight(extras), options.rolloutRules(OperationOptions.Wait.HOOKS_ONLY), mask, events);
    }

    Drift drift() {
        return new Drift(catalog, reader, applier, new Ownership(release), new Differ(mask));
    }

    List<ReleaseObject> objectsAndHooksOf(StoredRevision revision) {
        return targets.ofEnded(revision).objectsAndHooks();
    }

    private Uninstallation uninstallation(UninstallTerms terms, RolloutRules rules) {
        return new Uninstallation(terms, rules, recovery, targets, remover, waits, clock, events);
    }

    private Preflight preflight(Set<DeployExtra> extras) {
        return new Preflight(
                cluster,
                catalog,
                reader,
                new OwnerCheck(
                        new Ownership(release), extras, new OtherReleases(cluster, targets, clock)::stillHas, events),
                remover,
                conflicts(),
                recollection,
                events);
    }

    private ApplyTerms.Conflicts conflicts() {
        return options.forceConflicts ? ApplyTerms.Conflicts.OVERWRITE : ApplyTerms.Conflicts.REFUSE;
    }
}
