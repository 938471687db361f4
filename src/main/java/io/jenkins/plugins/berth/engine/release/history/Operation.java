package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.time.Instant;
import java.util.List;

/**
 * Who did something to which cluster, and when it ended. Together with the engine's result it makes a report.
 *
 * @param environment as the step named it, or empty
 */
public record Operation(Entry.Source source, ClusterRef cluster, Provenance by, Instant time, String environment) {
    public Operation(Entry.Source source, ClusterRef cluster, Provenance by, Instant time) {
        this(source, cluster, by, time, "");
    }

    public Operation endedAt(Instant other) {
        return new Operation(source, cluster, by, other, environment);
    }

    Report report(Deployment deployment) {
        Revision revision = deployment.revision();
        Revision restored = deployment.restored();
        boolean uninstall = deployment.action() == Deployment.Action.UNINSTALL;
        Entry entry = new Entry(
                source.reportId(),
                source,
                deployment.action(),
                outcomeOf(deployment),
                revision == null ? 0 : revision.number(),
                revision == null || uninstall ? time : revision.updated(),
                revision == null ? Entry.ChartVersion.UNKNOWN : Entry.ChartVersion.of(revision),
                descriptionOf(deployment),
                revision == null ? "" : DiffView.summaryOf(deployment.diff()),
                by,
                revision == null ? Entry.Details.NONE : Entry.Details.of(revision));
        return new Report(
                new Target(cluster, deployment.release()),
                entry,
                deployment.diff(),
                deployment.objects(),
                deployment.kept(),
                deployment.hooks(),
                List.of(),
                deployment.notes(),
                deployment.cause(),
                restored == null ? null : Entry.of(restored, source),
                new Placement(environment, ""),
                false);
    }

    Report report(ReleasePlan plan) {
        Revision revision = plan.revision();
        Entry entry = new Entry(
                source.reportId(),
                source,
                plan.action(),
                Entry.Outcome.PLANNED,
                revision.number(),
                time,
                Entry.ChartVersion.of(revision),
                "",
                DiffView.summaryOf(plan.diff()),
                by,
                Entry.Details.of(revision));
        Target target = new Target(cluster, revision.release());
        return new Report(target, entry, plan.diff(), List.of(), List.of(), List.of(), plan.hooks(), "", "", null);
    }

    Report failedPlan(ReleaseId release, String cause) {
        Report report = withoutResult(release, Deployment.Action.UPGRADE, Entry.Outcome.REFUSED, cause);
        return report.changed(report.entry(), Placement.UNKNOWN, true);
    }

    /** An operation of which the engine has given no result. */
    Report withoutResult(ReleaseId release, Deployment.Action action, Entry.Outcome outcome, String description) {
        Entry entry = new Entry(
                source.reportId(), source, action, outcome, 0, time, Entry.ChartVersion.UNKNOWN, description, "", by);
        String cause = outcome == Entry.Outcome.PENDING ? "" : description;
        return Report.outline(new Target(cluster, release), entry, cause, null)
                .changed(entry, new Placement(environment, ""), false);
    }

    private static Entry.Outcome outcomeOf(Deployment deployment) {
        return switch (deployment.outcome()) {
            case SUCCEEDED -> Entry.Outcome.SUCCEEDED;
            case DRY_RUN -> Entry.Outcome.PLANNED;
            case REFUSED -> Entry.Outcome.REFUSED;
            case FAILED -> Entry.Outcome.FAILED;
            case ROLLED_BACK -> Entry.Outcome.ROLLED_BACK;
        };
    }

    private static String descriptionOf(Deployment deployment) {
        Revision revision = deployment.revision();
        if (!deployment.cause().isEmpty()) {
            // The status says that it was undone, and one line has little room.
            return deployment.cause().replaceFirst("^.* due to rollback-on-failure being set: ", "");
        }
        return revision == null ? "There was no such release" : revision.description();
    }
}
