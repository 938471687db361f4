package io.jenkins.plugins.berth.engine.release.history;

import static java.nio.charset.StandardCharsets.UTF_8;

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
    private static final String FOLDER = "berth";
    private static final String REPORT = ".report.json";
    private static final String MANIFEST = ".manifest.yaml";

    Path index() {
        return job.get().resolve(FOLDER).resolve("history.json");
    }

    void save(Report report, String manifest) throws IOException {
        Entry.Source source = report.entry().source();
        if (!manifest.isEmpty()) {
            Documents.replace(file(source, MANIFEST), manifest.getBytes(UTF_8));
        }
        Documents.write(file(source, REPORT), report);
    }

    boolean hasReport(Entry.Source source) {
        return !source.reportId().isEmpty() && Files.isRegularFile(file(source, REPORT));
    }

    Optional<Report> report(Entry.Source source) {
        return hasReport(source) ? Documents.read(file(source, REPORT), Report.class) : Optional.empty();
    }

    boolean hasManifest(Entry entry) {
        return entry.id().equals(entry.source().reportId()) && Files.isRegularFile(file(entry.source(), MANIFEST));
    }

    Optional<String> manifest(Entry entry) throws IOException {
        return hasManifest(entry) ? Optional.of(Files.readString(file(entry.source(), MANIFEST))) : Optional.empty();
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
        outlines.sort(Comparator.comparing(Report::entry, ReleaseHistory.NEWEST_FIRST.reversed()));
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

    private Path file(Entry.Source source, String ending) {
        Path owner = source.origin() == Entry.Origin.BUILD
                ? builds.get().resolve(Integer.toString(source.build()))
                : job.get();
        return owner.resolve(FOLDER).resolve(source.reportId() + ending);
    }
}
