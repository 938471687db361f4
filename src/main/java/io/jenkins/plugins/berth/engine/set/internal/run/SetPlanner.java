package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ReleaseNotFoundException;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.set.SetMember;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Works out what each member needs, and refuses the set if any cannot be deployed. It writes to no cluster. */
public final class SetPlanner {
    private final Members members;
    private final RunSettings settings;
    private final Map<Member, ReleaseRecord> deployed = new ConcurrentHashMap<>();

    public SetPlanner(Members members, RunSettings settings) {
        this.members = members;
        this.settings = settings;
    }

    /** Leaves the plan in the members. */
    public SetToken plan() {
        Optional<SetToken> approved =
                Optional.of(settings.token()).filter(text -> !text.isEmpty()).map(SetToken::parse);
        Map<Member, BerthException> failures =
                new LinkedHashMap<>(Histories.forEach(members, settings.concurrency(), this::planAlone));
        planWithComingKinds(failures);
        failures.forEach((member, failure) -> member.cause = failure.failure().wordedFor(member.events.face()));
        Members.refuseIfAny(failures);
        checkOverlap();
        SetToken token = SetToken.of(members);
        boolean begun = members.all().stream().anyMatch(member -> member.begun);
        if (approved.isPresent()
                && !(begun
                        ? approved.get().inputs().equals(token.inputs())
                        : approved.get().equals(token))) {
            throw new BerthException("this would not apply what the plan showed: the set's members, their charts or"
                    + " values, or their releases in the cluster have changed since. Plan again");
        }
        return token;
    }

    private void planAlone(Member member) {
        Optional<ReleaseRecord> latest = observe(member, members.releasesOf(member), settings.id());
        if (member.release.isInstalled()) {
            members.prepare(member);
        }
        if (member.begun) {
            member.carryOn();
        } else if (!member.release.isInstalled()) {
            member.plan(
                    latest.filter(SetPlanner::exists).isPresent() ? SetMember.Change.UNINSTALL : SetMember.Change.NONE);
        } else {
            latest.filter(record -> record.revision().status() == RevisionStatus.DEPLOYED)
                    .ifPresent(record -> deployed.put(member, record));
            plan(member, List.of());
        }
    }

    /** Reads the release's latest revision, and from it the member's mark. */
    static Optional<ReleaseRecord> observe(Member member, Releases releases, String run) {
        Optional<ReleaseRecord> latest = latest(member, releases);
        member.latest = latest.map(ReleaseRecord::revision).orElse(null);
        member.latestOperation = latest.map(ReleaseRecord::operationId).orElse("");
        Optional<RunMark> own = latest.flatMap(record -> markOf(record, run));
        member.begun = own.isPresent();
        member.mark = own.orElseGet(() -> new RunMark(
                run,
                latest.map(record -> record.revision().number()).orElse(0),
                latest.map(record -> deployedNumber(record.revision(), releases))
                        .orElse(0),
                false));
        return latest;
    }

    static Optional<ReleaseRecord> latest(Member member, Releases releases) {
        try {
            return Optional.of(releases.get(member.id, 0));
        } catch (ReleaseNotFoundException e) {
            return Optional.empty();
        }
    }

    static Optional<RunMark> markOf(ReleaseRecord record, String run) {
        return RunMark.parse(record.operationId(), run);
    }

    static boolean exists(ReleaseRecord record) {
        return record.revision().status() != RevisionStatus.UNINSTALLED;
    }

    private static int deployedNumber(Revision latest, Releases releases) {
        return switch (latest.status()) {
            case DEPLOYED, UNINSTALLING -> latest.number();
            case UNINSTALLED -> 0;
            default ->
                releases.history(latest.release(), 0).stream()
                        .filter(Revision::succeeded)
                        .mapToInt(Revision::number)
                        .max()
                        .orElse(0);
        };
    }

    private void plan(Member member, List<Map<String, Object>> definitions) {
        DeployRequest request = new MemberRequests(member, settings)
                .deploy("")
                .expecting(definitions)
                .build();
        ReleasePlan plan = members.releasesOf(member).plan(member.source().chart(), request);
        member.plan = plan;
        if (plan.action() == Deployment.Action.INSTALL) {
            member.plan(SetMember.Change.INSTALL);
        } else {
            member.plan(isUnchanged(member, plan) ? SetMember.Change.NONE : SetMember.Change.UPGRADE);
        }
    }

    private boolean isUnchanged(Member member, ReleasePlan plan) {
        ReleaseRecord record = deployed.get(member);
        if (record == null
                || !plan.diff().isEmpty()
                || !record.revision().chart().equals(plan.revision().chart())) {
            return false;
        }
        Map<String, Object> wanted =
                member.release.options().flag("reuseValues", false) ? record.values() : new HashMap<>();
        Tree.mergeInto(wanted, member.source().values().values());
        return Json.write(wanted).equals(Json.write(record.values()));
    }

    /** Plans again the members whose kinds will be there only once the members that they need are deployed. */
    private void planWithComingKinds(Map<Member, BerthException> failures) {
        ComingKinds kinds = new ComingKinds(members);
        for (Member member : members.where(each -> each.source != null && !each.begun)) {
            try {
                List<Map<String, Object>> definitions = kinds.before(member, failures.containsKey(member));
                if (!definitions.isEmpty()) {
                    plan(member, definitions);
                    failures.remove(member);
                }
            } catch (CancelledException e) {
                throw e;
            } catch (BerthException e) {
                failures.put(member, e);
            }
            kinds.addThoseOf(member);
        }
    }

    /** Each plan alone finds such an object free, and the second member would be refused after the first is done. */
    private void checkOverlap() {
        Map<List<Object>, Member> adders = new HashMap<>();
        for (Member member : members.all()) {
            for (ObjectChange change : member.plan == null
                    ? List.<ObjectChange>of()
                    : member.plan.diff().objects()) {
                if (change.type() == ObjectChange.Type.ADDED
                        && change.role() != ObjectChange.Role.HOOK
                        && !change.object().kind().equals(ComingKinds.DEFINITION)
                        && !member.release.options().flag("takeOwnership", false)) {
                    Member other = adders.put(List.of(member.release.kubeContext(), change.object()), member);
                    if (other != null) {
                        throw new BerthException(change.object() + " is in both " + other + " and " + member
                                + ", but can belong to only one release");
                    }
                }
            }
        }
    }
}
