package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.DeploymentException;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.set.SetException;
import io.jenkins.plugins.berth.engine.set.SetMember;
import io.jenkins.plugins.berth.engine.set.SetReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Changes the members of a planned set. A member's Lease is held only while that member changes, never while it waits
 * for another, so sets that share members cannot block each other for good.
 */
public final class SetRollout {
    private final Members members;
    private final RunSettings settings;
    private final Map<Member, BerthException> failures = new LinkedHashMap<>();

    public SetRollout(Members members, RunSettings settings) {
        this.members = members;
        this.settings = settings;
    }

    /** As in Helmfile, what is to go is uninstalled first. */
    public SetReport apply(String environment) {
        List<Member> leaving = members.where(member -> member.change == SetMember.Change.UNINSTALL);
        List<Member> staying = members.where(member -> member.changes() && member.release.isInstalled());
        return reporting(environment, () -> {
            boolean undoing = members.all().stream().anyMatch(member -> member.mark.undoing());
            if (undoing) {
                members.where(member -> member.begun).forEach(member -> member.state = SetMember.State.DONE);
            } else {
                members.all().forEach(member -> members.hook("preapply", member, null));
                // The history stays until the end, so that an uninstall can be undone.
                run(Schedule.needsLast(leaving, Member::ancestors), member -> uninstall(member, true));
                run(Schedule.needsFirst(staying, Member::ancestors), this::deploy);
            }
            if (undoing || (settings.rollbackOnFailure() && !failures.isEmpty())) {
                members.events().progress("Undoing what this run changed");
                undo(Schedule.needsLast(staying, Member::ancestors));
                undo(Schedule.needsFirst(leaving, Member::ancestors));
            }
            purge(leaving);
            return undoing ? "an earlier attempt at this run failed" : "";
        });
    }

    public SetReport destroy(String environment) {
        Members.refuseIfAny(Histories.forEach(members, settings.concurrency(), member -> {
            boolean present = SetPlanner.observe(member, members.releasesOf(member), settings.id())
                    .isPresent();
            member.plan(present ? SetMember.Change.UNINSTALL : SetMember.Change.NONE);
        }));
        return reporting(environment, () -> {
            run(
                    Schedule.needsLast(members.where(Member::changes), Member::ancestors),
                    member -> uninstall(member, false));
            return "";
        });
    }

    /** @param work returns a reason to fail that belongs to no member, or nothing */
    private SetReport reporting(String environment, Supplier<String> work) {
        members.where(Member::changes).forEach(member -> member.state = SetMember.State.NOT_STARTED);
        String reason;
        try {
            reason = work.get();
        } catch (CancelledException e) {
            e.addSuppressed(new SetException(e.failure(), members.report(environment, "")));
            throw e;
        }
        SetReport report = members.report(environment, "");
        if (failures.isEmpty() && reason.isEmpty()) {
            return report;
        }
        Failure all = failures.isEmpty() ? Failure.of(Failure.Reason.OTHER, reason) : Members.together(failures);
        throw new SetException(all.describedAs("the set failed (" + report.summary() + "): " + all.problem()), report);
    }

    private void run(Schedule<Member> schedule, Consumer<Member> work) {
        if (failures.isEmpty()) {
            failures.putAll(schedule.run(settings.concurrency(), Schedule.AfterFailure.STOP, member -> {
                member.state = SetMember.State.FAILED;
                try {
                    work.accept(member);
                    member.state = SetMember.State.DONE;
                } catch (BerthException e) {
                    member.cause = e.failure().wordedFor(member.events.face());
                    member.events.progress("Failed");
                    resultIn(e).ifPresent(result -> member.deployment = result);
                    throw e;
                } finally {
                    member.recollection.forget();
                }
            }));
        }
    }

    private static Optional<Deployment> resultIn(BerthException failure) {
        return Stream.concat(Stream.of(failure), Stream.of(failure.getSuppressed()))
                .filter(DeploymentException.class::isInstance)
                .map(found -> ((DeploymentException) found).deployment())
                .findFirst();
    }

    private void deploy(Member member) {
        if (member.ancestors().stream().anyMatch(Member::changesTheRules)) {
            member.recollection.forget();
        }
        Releases releases = members.releasesOf(member);
        DeployRequest request = new MemberRequests(member, settings)
                .deploy(approvedToken(member, releases))
                .build();
        if (!member.begun) {
            members.hook("presync", member, null);
        }
        try {
            member.deployment = releases.upgrade(member.source().chart(), request);
        } catch (DeploymentException e) {
            members.cleanUp(() -> members.hook("postsync", member, e.getMessage()));
            throw e;
        }
        members.hook("postsync", member, null);
    }

    /** What a member renders to may depend on those before it, so then only its revision is held to the plan. */
    private String approvedToken(Member member, Releases releases) {
        ReleasePlan plan = member.plan;
        if (settings.token().isEmpty() || plan == null) {
            return "";
        }
        if (member.ancestors().stream().noneMatch(Member::changes)) {
            return plan.token();
        }
        int latest = SetPlanner.latest(member, releases)
                .map(record -> record.revision().number())
                .orElse(0);
        if (latest != member.mark.latest()) {
            throw new BerthException("release " + member.id + " has moved on since the plan was made. Plan again");
        }
        return "";
    }

    private void uninstall(Member member, boolean keepHistory) {
        if (!member.begun) {
            members.hook("preuninstall", member, null);
        }
        member.deployment = members.releasesOf(member)
                .uninstall(new MemberRequests(member, settings)
                        .uninstall(member.mark)
                        .keepHistory(keepHistory)
                        .build());
        members.hook("postuninstall", member, null);
    }

    private void purge(List<Member> leaving) {
        for (Member member : leaving) {
            if (member.state == SetMember.State.DONE && member.cause.isEmpty()) {
                Releases quiet = new Releases(members.clusterOf(member), Events.NONE);
                members.cleanUp(() -> SetPlanner.latest(member, quiet)
                        .filter(record -> !SetPlanner.exists(record))
                        .ifPresent(record -> quiet.uninstall(new MemberRequests(member, settings)
                                .uninstall(member.mark)
                                .build())));
            }
        }
    }

    private void undo(Schedule<Member> schedule) {
        schedule.run(settings.concurrency(), Schedule.AfterFailure.GO_ON, this::undo)
                .forEach((member, failure) -> {
                    member.cause = (member.cause.isEmpty() ? "" : member.cause + "\n") + "it could not be undone: "
                            + failure.failure().wordedFor(member.events.face());
                    resultIn(failure).ifPresent(result -> member.undoing = result);
                    failures.put(
                            member,
                            new BerthException(Failure.of(failure.failure().reason(), member.cause)));
                });
    }

    /** A member whose own deploy failed has undone itself. One whose hook failed after it has not. */
    private void undo(Member member) {
        Deployment done = member.deployment;
        if (done == null
                ? !member.begun
                : done.outcome() == Deployment.Outcome.REFUSED || done.outcome() == Deployment.Outcome.ROLLED_BACK) {
            return;
        }
        Releases releases = members.releasesOf(member);
        MemberRequests requests = new MemberRequests(member, settings);
        Optional<ReleaseRecord> latest = SetPlanner.latest(member, releases);
        int number = latest.map(record -> record.revision().number()).orElse(0);
        boolean deployed = latest.filter(record -> record.revision().status() == RevisionStatus.DEPLOYED)
                .isPresent();
        if (deployed && number == member.mark.latest()) {
            return;
        }
        if (latest.isPresent() && SetPlanner.markOf(latest.get(), settings.id()).isEmpty()) {
            throw new BerthException("another operation has changed it since");
        }
        if (deployed && number > member.mark.latest() + 1 && !member.mark.undoing()) {
            member.state = SetMember.State.FAILED;
            return;
        }

        member.undoing = member.mark.deployed() == 0
                ? releases.uninstall(requests.uninstall(member.mark.ofUndoing())
                        .restoreAdopted(true)
                        .build())
                : releases.rollback(requests.rollback());
        if (member.state != SetMember.State.FAILED) {
            member.state = SetMember.State.UNDONE;
        }
    }
}
