package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.internal.Uninterrupted;
import io.jenkins.plugins.berth.engine.release.internal.apply.Applier;
import io.jenkins.plugins.berth.engine.release.internal.apply.ApplyTerms;
import io.jenkins.plugins.berth.engine.release.internal.apply.Preflight;
import io.jenkins.plugins.berth.engine.release.internal.apply.Rehearsal;
import io.jenkins.plugins.berth.engine.release.internal.apply.remove.Adoptions;
import io.jenkins.plugins.berth.engine.release.internal.apply.remove.Removal;
import io.jenkins.plugins.berth.engine.release.internal.apply.remove.Remover;
import io.jenkins.plugins.berth.engine.release.internal.apply.remove.StuckPods;
import io.jenkins.plugins.berth.engine.release.internal.hook.HookRunner;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveChange;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveReader;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import io.jenkins.plugins.berth.engine.release.internal.state.StatusChanges;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import io.jenkins.plugins.berth.engine.release.internal.verb.RolloutRules.Extra;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Moves the cluster to a target revision. Install, upgrade and rollback all take this path. */
public record Rollout(
        RolloutRules rules,
        History history,
        StatusChanges statuses,
        Preflight preflight,
        LiveReader reader,
        Applier applier,
        Remover remover,
        HookRunner hooks,
        Waits waits,
        Events events) {

    /** Everything that can refuse comes before the first write. The approval throws to refuse the changes. */
    void start(TargetRevision target, DeploymentReport report, Consumer<List<LiveChange>> approval) {
        Rehearsal rehearsal = preflight.rehearse(target, rules.hookEventsOf(target));
        approval.accept(rehearsal.changes());
        Supplier<StoredRevision> store = prepare(target, rehearsal);
        // An interrupt must not fall between storing the revision and learning that it is stored.
        report.revision(
                afterDefinitions(target.definitions(), rehearsal.live(), report, () -> Uninterrupted.run(store)));
        finish(target, rehearsal, report, () -> report.changes(target, rehearsal));
    }

    /** Carries on with a revision that is stored already. Part of it may be live, so its diff is that of the manifests. */
    void resume(TargetRevision target, DeploymentReport report, UnaryOperator<StoredRevision> takeOver) {
        int number = target.revision().number();
        events.progress("Resuming revision " + number + " of " + history.release());
        Rehearsal rehearsal = preflight.rehearse(target, rules.hookEventsOf(target));
        report.revision(Uninterrupted.run(
                () -> history.update(number, revision -> takeOver.apply(StatusChanges.reopened(revision))
                        .withDetails(details -> details.withAdopted(rehearsal.adopted())))));
        finish(target, rehearsal, report, () -> report.compare(target));
    }

    /** The record says what undoing the revision is to delete, and what to give back. */
    private Supplier<StoredRevision> prepare(TargetRevision target, Rehearsal rehearsal) {
        List<ObjectId> created = ReleaseObject.ids(target.objects()).stream()
                .filter(id -> rehearsal.live().find(id).isEmpty())
                .toList();
        Function<Map<String, Map<String, Object>>, Supplier<StoredRevision>> prepare =
                adopted -> history.prepare(target.revision()
                        .withDetails(details -> details.withCreated(created).withAdopted(adopted)));
        try {
            return prepare.apply(rehearsal.adopted());
        } catch (BerthException tooLarge) {
            Map<String, Map<String, Object>> owners = new LinkedHashMap<>(rehearsal.adopted());
            owners.replaceAll((identity, snapshot) -> Adoptions.ownersOnly(snapshot));
            Supplier<StoredRevision> store = prepare.apply(owners);
            events.warning(
                    "the record has no room for a copy of the objects that it adopts, so undoing this revision would give them back as they are then");
            return store;
        }
    }

    /** CRDs belong to no revision, so nothing else would tell of them if the revision is never stored. */
    private StoredRevision afterDefinitions(
            List<ReleaseObject> crds, LiveObjects live, DeploymentReport report, Supplier<StoredRevision> store) {
        if (crds.isEmpty()) {
            return store.get();
        }

        report.clusterChanged();
        try {
            applier.apply(crds, live, ApplyTerms.forDefinitions());
            return store.get();
        } catch (BerthException e) {
            throw e.with(e.failure()
                    .describedAs(e.failure().problem() + "\nNo revision was stored, but these may have been applied,"
                            + " and stay: "
                            + crds.stream().map(crd -> crd.id().toString()).collect(Collectors.joining(", "))));
        }
    }

    private void finish(TargetRevision target, Rehearsal rehearsal, DeploymentReport report, Runnable reportChanges) {
        int number = target.revision().number();
        try {
            reportChanges.run();
            events.progress(heading(target));
            converge(target, rehearsal, report);
        } catch (RuntimeException e) {
            fail(e, target, report);
            throw e;
        }
        String description = target.revision().details().undoes() == 0 ? rules.description() : "";
        report.revision(Uninterrupted.run(() -> statuses.deploy(number, description)));
    }

    private void converge(TargetRevision target, Rehearsal rehearsal, DeploymentReport report) {
        List<ObjectId> ids = ReleaseObject.ids(target.objects());
        runHooks(target, HookEvents.before(target.action()), report);
        boolean timeHasPassed = !target.definitions().isEmpty()
                || !target.revision().hooks(HookEvents.before(target.action())).isEmpty();
        LiveObjects live = timeHasPassed ? reader.whole(ids) : rehearsal.live();
        List<ReleaseObject> claimed = target.objects().stream()
                .map(new Ownership(history.release())::claim)
                .toList();
        List<ObjectStatus> applied =
                applier.apply(claimed, live, rehearsal.terms(), timeHasPassed ? Set.of() : rehearsal.settled());
        Removal removal =
                remover.survey(target.revision().details().leftovers(), rehearsal.adopted(), Removal.Purpose.PRUNE);
        report.kept(removal.staying());
        remover.carryOut(removal, DeleteOptions.BACKGROUND);
        new StuckPods(waits, events)
                .replace(
                        ids,
                        live,
                        target.action() == Deployment.Action.INSTALL
                                ? StuckPods.Scope.ALL_EARLIER
                                : StuckPods.Scope.UNFINISHED_ROLLOUTS);
        report.objects(await(applied));
        runHooks(target, HookEvents.after(target.action()), report);
        if (rules.tests(target)) {
            if (target.revision().hooks(HookEvents.TEST).isEmpty()) {
                events.warning("the chart has no tests to run");
            }
            hooks.run(target.revision().number(), HookEvents.TEST, report::hook);
        }
    }

    private void runHooks(TargetRevision target, String event, DeploymentReport report) {
        if (rules.has(Extra.RUN_HOOKS)) {
            hooks.run(target.revision().number(), event, report::hook);
        }
    }

    private List<ObjectStatus> await(List<ObjectStatus> applied) {
        if (rules.waitFor() == OperationOptions.Wait.HOOKS_ONLY) {
            return applied;
        }
        Predicate<ObjectStatus> isJob = status -> Kind.JOB.is(status.object());
        Predicate<ObjectStatus> awaited =
                status -> rules.waitFor() == OperationOptions.Wait.READY_AND_JOBS || !isJob.test(status);
        // A Job that had completed already may be cleaned up at any moment.
        Map<Boolean, List<ObjectRef>> refs = applied.stream()
                .filter(status -> !isJob.test(status) || status.state() != ObjectStatus.State.READY)
                .collect(Collectors.partitioningBy(
                        awaited, Collectors.mapping(status -> status.object().ref(), Collectors.toList())));
        waits.untilReady(refs.getOrDefault(true, List.of()), refs.getOrDefault(false, List.of()));
        return applied.stream()
                .map(status ->
                        awaited.test(status) ? new ObjectStatus(status.object(), ObjectStatus.State.READY, "") : status)
                .toList();
    }

    private void fail(RuntimeException failure, TargetRevision target, DeploymentReport report) {
        int number = target.revision().number();
        boolean closed = statuses.closeAfter(failure, number);
        report.revision(history.get(number));
        if (!closed) {
            return;
        }
        report.objects(reader.statesOf(target.objects()));
        if (rules.has(Extra.CLEAN_UP_ON_FAILURE) && target.action() != Deployment.Action.INSTALL) {
            try {
                remover.carryOut(
                        remover.survey(history.get(number).details().created(), Map.of(), Removal.Purpose.PRUNE),
                        DeleteOptions.BACKGROUND);
            } catch (BerthException e) {
                events.warning("cannot clean up after the failure: " + e.getMessage());
            }
        }
    }

    private String heading(TargetRevision target) {
        String verb =
                switch (target.action()) {
                    case INSTALL -> "Installing ";
                    case UPGRADE -> "Upgrading ";
                    default -> "Rolling back ";
                };
        int restores = target.revision().details().restores();
        return verb + history.release() + (restores > 0 ? " to revision " + restores + ", as revision " : ": revision ")
                + target.revision().number() + ", chart "
                + target.revision().summary().chart();
    }
}
