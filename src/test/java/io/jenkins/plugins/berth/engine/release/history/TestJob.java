package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.Deployment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A job's folders, as Jenkins lays them out, without Jenkins. */
final class TestJob {
    static final ClusterRef PRODUCTION = new ClusterRef("production", "", "", "", "");

    final Path folder;
    final JobHistory history;
    private int builds;

    TestJob(Path folder) {
        this.folder = folder;
        history = new HistoryStore().of(() -> folder, () -> folder.resolve("builds"));
    }

    Report build(Deployment result) throws IOException {
        return build(PRODUCTION, result);
    }

    Report build(ClusterRef cluster, Deployment result) throws IOException {
        return history.record(newBuild(cluster), result);
    }

    /** It ends in minute 100, which dates only what made no revision. */
    synchronized Operation newBuild(ClusterRef cluster) throws IOException {
        Files.createDirectories(folder.resolve("builds/" + ++builds));
        return new Operation(
                Entry.Source.build(builds, "operation " + builds), cluster, Results.ANA, Results.minute(100));
    }

    JobView view() {
        return new JobView("deploy", "job/deploy/", history, provenance -> Optional.empty());
    }

    ReleaseHistory release() {
        return history.releases().get(0);
    }

    List<Row> rows() {
        ReleaseHistory release = release();
        return release.entries().stream()
                .map(entry -> view().row(release, entry))
                .toList();
    }

    Row row(int revision) {
        return rows().stream()
                .filter(row -> row.entry().madeRevision() && row.entry().revision() == revision)
                .findFirst()
                .orElseThrow();
    }

    /** Such as {@code 2 Deployed #2}, newest first. */
    List<String> lines() {
        return rows().stream()
                .map(row -> row.revisionLabel() + " " + row.status().label() + " " + row.origin())
                .toList();
    }
}
