package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.chart.manifests.ManifestsChart;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.internal.Recollection;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.set.SetMember;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Release;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A member during a run. One thread at a time works on it, and a {@link Schedule} hands it on. */
final class Member {
    final Release release;
    final ReleaseId id;
    final List<Member> needs;
    /** Names the member on every line, so that members that run at once can be told apart. */
    final Events events;

    /** Spares its deploy the questions that its plan has asked, if it follows at once. */
    final Recollection recollection = new Recollection(Duration.ofSeconds(10));

    boolean prepared;
    List<String> secrets = List.of();

    @Nullable
    ManifestsChart source;

    RunMark mark = new RunMark("", 0, 0, false);
    /** The release's latest revision when it was planned, if it had one. */
    @Nullable
    Revision latest;

    String latestOperation = "";

    /** Whether an earlier attempt at this run had come to it. */
    boolean begun;

    SetMember.Change change = SetMember.Change.NONE;
    SetMember.State state = SetMember.State.UNCHANGED;

    @Nullable
    ReleasePlan plan;

    @Nullable
    Deployment deployment;

    @Nullable
    Deployment undoing;

    String cause = "";

    Member(Release release, ReleaseId id, List<Member> needs, Events log) {
        this.release = release;
        this.id = id;
        this.needs = needs;
        String prefix = "[" + nameOf(release, id) + "] ";
        this.events = new Events() {
            @Override
            public void progress(String message) {
                log.progress(prefix + message.replace("\n", "\n" + prefix));
            }

            @Override
            public void warning(String message) {
                log.warning(prefix + message);
            }

            @Override
            public Face face() {
                return log.face();
            }
        };
    }

    ManifestsChart source() {
        return Objects.requireNonNull(source, "not prepared");
    }

    void plan(SetMember.Change wanted) {
        change = wanted;
        state = changes() ? SetMember.State.PLANNED : SetMember.State.UNCHANGED;
    }

    /** Plans to finish what its mark says was begun. */
    void carryOn() {
        begun = true;
        plan = null;
        if (release.isInstalled()) {
            plan(mark.deployed() == 0 ? SetMember.Change.INSTALL : SetMember.Change.UPGRADE);
        } else {
            plan(SetMember.Change.UNINSTALL);
        }
    }

    boolean changes() {
        return change != SetMember.Change.NONE;
    }

    /** Whether the server may judge other objects differently once it is deployed. */
    boolean changesTheRules() {
        return changes()
                && (plan == null
                        || plan.diff().objects().stream()
                                .map(ObjectChange::object)
                                .anyMatch(Kind::setsRules));
    }

    /** All that it waits for, directly or not. */
    Set<Member> ancestors() {
        Set<Member> found = new LinkedHashSet<>();
        Deque<Member> open = new ArrayDeque<>(needs);
        while (!open.isEmpty()) {
            Member next = open.remove();
            if (found.add(next)) {
                open.addAll(next.needs);
            }
        }
        return found;
    }

    /** With suppressDiff, it names the objects that change but no field. */
    private @Nullable ReleasePlan shownPlan() {
        if (plan == null || !release.options().flag("suppressDiff", false)) {
            return plan;
        }
        List<ObjectChange> bare = plan.diff().objects().stream()
                .map(each -> new ObjectChange(each.object(), each.type(), List.of(), each.role()))
                .toList();
        return new ReleasePlan(plan.action(), plan.revision(), new ReleaseDiff(bare), plan.hooks(), plan.token());
    }

    SetMember summary() {
        List<String> needed = needs.stream().map(Member::toString).toList();
        return new SetMember(
                release.kubeContext(),
                id,
                needed,
                change,
                state,
                changes() ? shownPlan() : null,
                deployment,
                undoing,
                cause);
    }

    @Override
    public String toString() {
        return nameOf(release, id);
    }

    private static String nameOf(Release release, ReleaseId id) {
        return (release.kubeContext().isEmpty() ? "" : release.kubeContext() + "/") + id.namespace() + "/" + id.name();
    }
}
