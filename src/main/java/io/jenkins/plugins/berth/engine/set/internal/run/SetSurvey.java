package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterWork;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import io.jenkins.plugins.berth.engine.set.SetException;
import io.jenkins.plugins.berth.engine.set.SetMember;
import io.jenkins.plugins.berth.engine.set.SetOutcome;
import io.jenkins.plugins.berth.engine.set.SetReport;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what the cluster has of each member after a run. It is done here, where the members' secrets are known. */
public final class SetSurvey {
    private final Members members;
    private final List<String> secrets;
    private final UnaryOperator<String> mask;
    private final Map<String, Sighting> seen = new ConcurrentHashMap<>();
    private final Map<String, Sighting> seenUndone = new ConcurrentHashMap<>();

    /**
     * @param secrets the texts that the request masks
     * @param mask hides the encrypted state values
     */
    public SetSurvey(Members members, List<String> secrets, UnaryOperator<String> mask) {
        this.members = members;
        this.secrets = secrets;
        this.mask = mask;
    }

    /** Does the run, and throws only if that is cancelled or fails for no member's fault. */
    public SetOutcome after(Runnable run, String environment, int concurrency) {
        Failure failure = null;
        try {
            run.run();
        } catch (SetException e) {
            failure = e.failure().masked(mask);
        } catch (BerthException e) {
            if (e instanceof CancelledException || members.all().stream().allMatch(member -> member.cause.isEmpty())) {
                throw e;
            }
            members.where(Member::changes).forEach(member -> member.state = SetMember.State.NOT_STARTED);
            members.where(member -> !member.cause.isEmpty()).forEach(member -> member.state = SetMember.State.FAILED);
            return new SetOutcome(report(environment), e.failure().masked(mask));
        }
        SetReport report = report(environment);
        try {
            Schedule.unordered(members.all())
                    .run(concurrency, Schedule.AfterFailure.GO_ON, this::look)
                    .forEach((member, cause) -> member.events.warning(
                            "the history will lack its values and health: " + cause.getMessage()));
        } catch (CancelledException e) {
            e.addSuppressed(new SetException(e.failure(), report));
            throw e;
        }
        return new SetOutcome(report, failure, seen, seenUndone);
    }

    private SetReport report(String environment) {
        members.all().forEach(member -> member.cause = mask.apply(member.cause));
        return members.report(environment, "");
    }

    private void look(Member member) {
        Deployment undoing = member.undoing;
        if (!member.changes()) {
            seen.put(member.toString(), read(member, Sighting.of(member.id)));
        } else if (undoing == null || !(isUninstall(undoing) || isUninstall(member.deployment))) {
            // Otherwise the cluster no longer shows what the deployment did.
            lookAfter(member.deployment, member, seen);
        }
        lookAfter(undoing, member, seenUndone);
    }

    private static boolean isUninstall(@Nullable Deployment deployment) {
        return deployment != null && deployment.action() == Deployment.Action.UNINSTALL;
    }

    private void lookAfter(@Nullable Deployment deployment, Member member, Map<String, Sighting> into) {
        if (deployment != null && deployment.revision() != null) {
            List<String> hidden =
                    Stream.concat(secrets.stream(), member.secrets.stream()).toList();
            into.put(member.toString(), read(member, Sighting.after(deployment, hidden)));
        }
    }

    private Sighting read(Member member, ClusterWork<Sighting> work) {
        return work.run(members.clusterOf(member), Events.NONE);
    }
}
