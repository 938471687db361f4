package io.jenkins.plugins.berth.jenkins.set;

import hudson.BulkChange;
import hudson.model.Run;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.set.SetGraph;
import io.jenkins.plugins.berth.engine.set.SetMember;
import io.jenkins.plugins.berth.engine.set.SetReport;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.history.DeploymentRecords;
import io.jenkins.plugins.berth.jenkins.part.Operations;
import io.jenkins.plugins.berth.jenkins.part.ReleasePlace;
import io.jenkins.plugins.berth.jenkins.part.Reports;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Records each member as any other plan or deployment, and adds the graph that links them to the build. */
final class SetRecords {
    private SetRecords() {}

    static void add(Build build, SetReport report) throws IOException {
        Run<?, ?> run = build.run();
        SetGraph graph = SetGraph.of(report);
        List<SetAction.Box> boxes = new ArrayList<>();
        // Each record would otherwise write the whole build again.
        try (BulkChange change = new BulkChange(run)) {
            for (SetMember member : report.members()) {
                String page = record(
                        build,
                        member,
                        build.operationId() + "-" + boxes.size(),
                        !report.token().isEmpty());
                boxes.add(new SetAction.Box(member, graph.corners().get(boxes.size()), page.replace(run.getUrl(), "")));
            }
            SetAction action = new SetAction(build.operationId(), report, graph, boxes);
            run.getActions(SetAction.class).stream()
                    .filter(earlier -> earlier.getUrlName().equals(action.getUrlName()))
                    .forEach(run::removeAction);
            run.addAction(action);
            change.commit();
            Reports.link(run.getUrl() + action.getUrlName() + "/", build.listener());
        }
    }

    /** Returns the address of the member's page, or nothing if it has none. */
    private static String record(Build build, SetMember member, String id, boolean planned) throws IOException {
        ClusterChoice step = ReleasePlace.choice(build);
        ClusterChoice cluster = member.kubeContext().isEmpty()
                ? step
                : new ClusterChoice(
                        step.name(),
                        step.credentialsId(),
                        step.serverUrl(),
                        step.caCertificate(),
                        member.kubeContext());
        Provenance by = Operations.provenance(build);
        String environment = build.get(SetArguments.ENVIRONMENT);
        ReleasePlan plan = member.plan();
        Deployment deployment = member.deployment();
        Deployment undoing = member.undoing();
        String page = "";
        if (planned && plan != null) {
            page = new DeploymentRecords(build.run(), id, cluster, by, environment).add(plan);
        } else if (deployment != null) {
            page = new DeploymentRecords(build.run(), id, cluster, by, environment).add(deployment, Optional.empty());
        }
        if (undoing != null) {
            String undone = DeploymentRecords.add(build.run(), id + "-undo", cluster, undoing, by);
            return page.isEmpty() ? undone : page;
        }
        return page;
    }
}
