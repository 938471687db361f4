package io.jenkins.plugins.berth.engine.release.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.release.history.internal.Documents;
import io.jenkins.plugins.berth.engine.release.history.live.Drift;
import io.jenkins.plugins.berth.engine.release.history.live.RevisionContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The reports and manifests of one job: beside the build that made them or, if none did, beside the job. */
record ReportFiles(Supplier<Path> job, Supplier<Path> builds) {
    static final String FOLDER = "berth";
    private static final String REPORT = ".report.json";
    private static final String MANIFEST = ".manifest.yaml";

    private static final String VALUES = ".values.yaml";

    void save(Report report, String manifest) throws IOException {
        Entry.Source source = report.entry().source();
        if (!manifest.isEmpty()) {
            Documents.replace(file(report.entry(), MANIFEST), manifest.getBytes(UTF_8));
            Files.deleteIfExists(file(report.entry(), VALUES));
        }
        Documents.write(file(source, REPORT), report);
    }

    boolean hasReport(Entry.Source source) {
        return !source.reportId().isEmpty() && Files.isRegularFile(file(source, REPORT));
    }

    Optional<Report> report(Entry.Source source) {
        return hasReport(source) ? Documents.read(file(source, REPORT), Report.class) : Optional.empty();
    }

    /** The values go last: with them, the manifest is known to have its seals. */
    void save(Entry entry, RevisionContent content) throws IOException {
        Documents.replace(file(entry, MANIFEST), content.sealedManifest().getBytes(UTF_8));
        Documents.replace(file(entry, VALUES), content.sealedValues().getBytes(UTF_8));
    }

    boolean hasManifest(Entry entry) {
        return entry.source().origin() != Entry.Origin.CLUSTER && Files.isRegularFile(file(entry, MANIFEST));
    }

    Optional<RevisionContent> content(Entry entry) throws IOException {
        if (!hasManifest(entry)) {
            return Optional.empty();
        }
        Path values = file(entry, VALUES);
        return Optional.of(new RevisionContent(
                Files.readString(file(entry, MANIFEST)), Files.isRegularFile(values) ? Files.readString(values) : ""));
    }

    void save(Target target, Drift.Differences drift) throws IOException {
        Documents.write(driftFile(target), drift);
    }

    Optional<Drift.Differences> drift(Target target) {
        return Documents.read(driftFile(target), Drift.Differences.class);
    }

    void deleteDrift(Target target) throws IOException {
        Files.deleteIfExists(driftFile(target));
    }

    /** Each report that can be read, oldest first, reduced to what an index needs. */
    List<Report> outlines() throws IOException {
        List<Path> owners = new ArrayList<>(List.of(job.get()));
        owners.addAll(childrenOf(builds.get()));
        List<Report> outlines = new ArrayList<>();
        for (Path owner : owners) {
            for (Path file : childrenOf(owner.resolve(FOLDER))) {
                if (file.toString().endsWith(REPORT)) {
                    outline(file).ifPresent(outlines::add);
                }
            }
        }
        outlines.sort(Comparator.comparing(Report::entry, Entry.NEWEST_FIRST.reversed()));
        return outlines;
    }

    private static Optional<Report> outline(Path file) {
        try {
            return Documents.read(file, Report.class).map(Report::outline);
        } catch (Documents.DamagedException e) {
            // Its own page says so, and the rest of the history is still worth having.
            return Optional.empty();
        }
    }

    private static List<Path> childrenOf(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        }
    }

    private Path driftFile(Target target) {
        return job.get().resolve(FOLDER).resolve(target.key() + ".drift.json");
    }

    private Path file(Entry entry, String ending) {
        return folderOf(entry.source()).resolve(entry.id() + ending);
    }

    private Path file(Entry.Source source, String ending) {
        return folderOf(source).resolve(source.reportId() + ending);
    }

    private Path folderOf(Entry.Source source) {
        Path owner = source.origin() == Entry.Origin.BUILD
                ? builds.get().resolve(Integer.toString(source.build()))
                : job.get();
        return owner.resolve(FOLDER);
    }
}
