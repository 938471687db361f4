package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A job's history, and where its pages are.
 *
 * @param address relative to Jenkins' root, ending in a slash
 */
public record JobView(String name, String address, JobHistory history, Viewer viewer) {
    /** The last part of the address of a list of releases. */
    public static final String RELEASES = "helm-releases";

    /** The last part of the address of a build's report. */
    public static String nameOfReport(String reportId) {
        return "deployment-" + reportId;
    }

    /** With what other jobs know of the release. */
    public Timeline timeline(ReleaseHistory release) {
        return Timelines.of(this, release);
    }

    public Row row(ReleaseHistory release, Entry entry) {
        return new Row(this, release, entry, timeline(release));
    }

    /** A report has a row even if the history does not list it, as with a plan, or cannot be read. */
    public Row row(Report report) {
        Optional<ReleaseHistory> listed;
        try {
            listed = history.release(report.target().key());
        } catch (BerthException e) {
            listed = Optional.empty();
        }
        ReleaseHistory release = listed.orElseGet(() -> ReleaseHistory.empty(report.target()));
        // A refresh may have learnt more of a rollback than its report says.
        return row(release, release.entry(report.entry().id()).orElse(report.entry()));
    }

    /** The revision that is deployed or, if none is, the last thing that happened. */
    public Row current(ReleaseHistory release) {
        Timeline timeline = timeline(release);
        return timeline.entries().isEmpty() ? timeline.row(release.latest()) : timeline.current();
    }

    /** Throws unless the id is that of one of the release's revisions. */
    public Row revision(ReleaseHistory release, String id) {
        return timeline(release)
                .revision(id)
                .orElseThrow(() -> new BerthException("the history of "
                        + release.target().release() + " has no revision with the id \"" + id + "\""));
    }

    /** The revisions that can be compared, from saved manifests or else in the cluster; newest first. */
    public List<Row> comparable(ReleaseHistory release, Predicate<Row> inCluster) {
        Timeline timeline = timeline(release);
        return timeline.entries().stream()
                .filter(Entry::madeRevision)
                .map(timeline::row)
                .filter(row -> inCluster.test(row) || row.hasManifest())
                .toList();
    }
}
