package io.jenkins.plugins.berth.jenkins.set;

import hudson.BulkChange;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.SecretTexts;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import io.jenkins.plugins.berth.engine.set.SetGraph;
import io.jenkins.plugins.berth.engine.set.SetMember;
import io.jenkins.plugins.berth.engine.set.SetOutcome;
import io.jenkins.plugins.berth.engine.set.SetReport;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.history.DeploymentRecords;
import io.jenkins.plugins.berth.jenkins.part.OperationRecords;
import io.jenkins.plugins.berth.jenkins.part.Operations;
import io.jenkins.plugins.berth.jenkins.part.ReleasePlace;
import io.jenkins.plugins.berth.jenkins.part.Reports;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Records each member as any other plan or deployment, and adds the graph that links them to the build. */
final class SetRecords {
    /** The release that stands for a set whose failure belongs to no member. */
    private static final String WHOLE_SET = "helmfile";

    /** Returns the address of the member's page from Jenkins' root, or nothing if it has none. */
    private interface MemberRecording {
        String page(SetMember member, String id) throws IOException;
    }

    private final Build build;
    private final ClusterChoice cluster;
    private final Provenance by;
    private final SecretTexts secrets;

    private SetRecords(Build build) {
        this.build = build;
        cluster = ReleasePlace.choice(build);
        by = Operations.provenance(build);
        secrets = SecretTexts.of(build.boundSecrets());
    }

    static void add(Build build, SetReport plan) throws IOException {
        SetRecords records = new SetRecords(build);
        Reports.link(records.draw(plan, records::addPlan), build.listener());
    }

    static void add(Build build, SetOutcome outcome) {
        OperationRecords.record(build, ofStep -> {
            SetRecords records = new SetRecords(build);
            ofStep.settleRefusalsOf(WHOLE_SET);
            return records.draw(outcome.report(), (member, id) -> records.addMember(member, id, outcome));
        });
    }

    static void addRefusal(Build build, BerthException failure) {
        OperationRecords.record(
                build,
                records -> records.addRefusal(
                        wholeSet(build), Deployment.Action.UPGRADE, OperationRecords.causeOf(failure, build)));
    }

    static void addFailedPlan(Build build, BerthException failure) {
        OperationRecords.record(
                build, records -> records.addFailedPlan(wholeSet(build), OperationRecords.causeOf(failure, build)));
    }

    private static ReleaseId wholeSet(Build build) {
        String namespace =
                build.find(ClusterArguments.NAMESPACE).orElseGet(ClusterArguments.choice(build)::namedNamespace);
        return new ReleaseId(namespace.isEmpty() ? "default" : namespace, WHOLE_SET);
    }

    private String draw(SetReport report, MemberRecording recording) throws IOException {
        SetGraph graph = SetGraph.of(report);
        List<SetAction.Box> boxes = new ArrayList<>();
        // Each record would otherwise write the whole build again.
        try (BulkChange change = new BulkChange(build.run())) {
            for (SetMember member : report.members()) {
                String page = recording.page(member, build.operationId() + "-" + boxes.size());
                boxes.add(new SetAction.Box(
                        member, secrets.mask(member.cause()), graph.corners().get(boxes.size()), fromBuild(page)));
            }
            String page = new SetAction(build.operationId(), report, graph, boxes).attachTo(build.run());
            change.commit();
            return page;
        }
    }

    private String fromBuild(String page) {
        return page.replace(build.run().getUrl(), "")
                .replace(build.run().getParent().getUrl(), "../");
    }

    private String addPlan(SetMember member, String id) throws IOException {
        ReleasePlan plan = member.plan();
        return plan == null ? "" : recordsOf(member, id).add(plan);
    }

    private String addMember(SetMember member, String id, SetOutcome outcome) throws IOException {
        DeploymentRecords records = recordsOf(member, id);
        Optional<Sighting> seen = Optional.ofNullable(outcome.seen().get(member.id()));
        Deployment deployment = member.deployment();
        Deployment undoing = member.undoing();
        String page = "";
        if (deployment != null) {
            // An uninstall is dated when it is recorded, which is after the revision that undid it.
            Revision undone = undoing == null ? null : undoing.revision();
            if (undone != null && deployment.action() == Deployment.Action.UNINSTALL) {
                records = records.endedAt(undone.updated().minusMillis(1));
            }
            page = records.add(deployment, seen);
        } else if (member.state() == SetMember.State.FAILED && !member.cause().isEmpty()) {
            page = records.addRefusal(member.release(), actionOf(member), secrets.mask(member.cause()));
        } else if (seen.isPresent()) {
            page = records.addUnchanged(member.release(), seen.get());
        }
        if (undoing == null) {
            return page;
        }
        String ofUndoing = recordsOf(member, id + "-undo")
                .add(undoing, Optional.ofNullable(outcome.seenUndone().get(member.id())));
        return page.isEmpty() ? ofUndoing : page;
    }

    private static Deployment.Action actionOf(SetMember member) {
        return switch (member.change()) {
            case INSTALL -> Deployment.Action.INSTALL;
            case UNINSTALL -> Deployment.Action.UNINSTALL;
            case UPGRADE, NONE -> Deployment.Action.UPGRADE;
        };
    }

    private DeploymentRecords recordsOf(SetMember member, String id) {
        ClusterChoice own = member.kubeContext().isEmpty()
                ? cluster
                : new ClusterChoice(
                        cluster.name(),
                        cluster.credentialsId(),
                        cluster.serverUrl(),
                        cluster.caCertificate(),
                        member.kubeContext());
        return new DeploymentRecords(build.run(), id, own, by, build.get(SetArguments.ENVIRONMENT)).ofMember();
    }
}
