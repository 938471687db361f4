package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A job's folders, as Jenkins lays them out, without Jenkins. */
final class TestJob {
    static final ClusterRef PRODUCTION = new ClusterRef("production", "", "", "", "");

    final Path folder;
    final JobHistory history;
    private final String prefix;
    private final List<TestJob> visible = new ArrayList<>(List.of(this));
    private int builds;

    TestJob(Path folder) {
        this(folder, "");
    }

    /** One of several jobs, which are told apart by the prefix of their names. */
    TestJob(Path folder, String prefix) {
        this.prefix = prefix;
        this.folder = folder;
        history =
                new HistoryStore(digest -> Digest.of("key" + digest)).of(() -> folder, () -> folder.resolve("builds"));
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
                Entry.Source.build(builds, prefix + "operation " + builds), cluster, Results.ANA, Results.minute(100));
    }

    /** Whoever looks at one of the jobs may read them all. */
    static void together(TestJob... jobs) {
        for (TestJob job : jobs) {
            job.visible.clear();
            job.visible.addAll(List.of(jobs));
        }
    }

    JobView view() {
        return new JobView(prefix + "deploy", "job/" + prefix + "deploy/", history, new Viewer() {
            @Override
            public Optional<String> addressOfBuild(Provenance provenance) {
                return Optional.empty();
            }

            @Override
            public boolean isOfThisJenkins(Provenance provenance) {
                return !provenance.build().isEmpty();
            }

            @Override
            public List<JobView> jobs() {
                return visible.stream().map(TestJob::view).toList();
            }
        });
    }

    Timeline timeline() {
        return view().timeline(release());
    }

    ReleaseHistory release() {
        return history.releases().get(0);
    }

    List<Row> rows() {
        Timeline timeline = timeline();
        return timeline.entries().stream().map(timeline::row).toList();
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
