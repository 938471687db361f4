package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/**
 * The releases that one job has touched. An index beside the job lists them, so that no build need be opened, and
 * outlives the builds. If it is lost, the next deployment makes it again from the reports that are left.
 */
public final class JobHistory {
    static final int MOST_RELEASES = 500;
    private static final System.Logger LOG = System.getLogger(JobHistory.class.getName());

    private final HistoryStore store;
    private final ReportFiles files;

    JobHistory(HistoryStore store, ReportFiles files) {
        this.store = store;
        this.files = files;
    }

    /** Whether the job has ever deployed. Reads no file. */
    public boolean exists() {
        return Files.isRegularFile(files.index());
    }

    public List<ReleaseHistory> releases() {
        try {
            return store.read(files.index()).map(HistoryStore.Index::releases).orElse(List.of());
        } catch (Documents.DamagedException e) {
            try {
                return update(UnaryOperator.identity());
            } catch (IOException failure) {
                throw new BerthException(e.getMessage() + "; it cannot be made again: " + failure);
            }
        }
    }

    public Optional<ReleaseHistory> release(String key) {
        return releases().stream()
                .filter(release -> release.target().key().equals(key))
                .findFirst();
    }

    /** Keeps the result. An operation that is recorded twice replaces its first record. */
    public Report record(Operation operation, Deployment deployment) throws IOException {
        return record(operation.report(deployment), deployment.manifest());
    }

    /** Keeps the plan beside its build. It changed nothing, so the history does not list it. */
    public Report record(Operation operation, ReleasePlan plan) throws IOException {
        return record(operation.report(plan), "");
    }

    /** Empty if its build was deleted, or if it never had one. */
    public Optional<Report> report(Entry.Source source) {
        return files.report(source);
    }

    /** The objects of the entry's revision, with secrets masked, if they were saved. */
    public Optional<String> manifest(Entry entry) throws IOException {
        return files.manifest(entry);
    }

    boolean hasManifest(Entry entry) {
        return files.hasManifest(entry);
    }

    boolean hasReport(Entry entry) {
        return files.hasReport(entry.source());
    }

    Report record(Report report, String manifest) throws IOException {
        synchronized (store) {
            files.save(report, manifest);
            if (report.entry().outcome() != Entry.Outcome.PLANNED) {
                list(report);
            }
        }
        return report;
    }

    private void list(Report report) throws IOException {
        try {
            update(releases -> with(releases, report));
        } catch (BerthException unreadable) {
            // Every page of the job tells of it, and it is no reason to fail a build that has deployed.
            LOG.log(System.Logger.Level.WARNING, "Cannot update " + files.index() + ": " + unreadable.getMessage());
        }
    }

    /** Records the report unless the condition fails, with no other write in between. */
    boolean recordIf(BooleanSupplier condition, Report report) throws IOException {
        synchronized (store) {
            boolean holds = condition.getAsBoolean();
            if (holds) {
                record(report, "");
            }
            return holds;
        }
    }

    ReleaseHistory change(Target target, UnaryOperator<ReleaseHistory> change) throws IOException {
        String key = target.key();
        update(releases -> releases.stream()
                .map(release -> release.target().key().equals(key) ? change.apply(release) : release)
                .toList());
        return release(key).orElseThrow(() -> new BerthException("the job no longer lists " + target.release()));
    }

    private List<ReleaseHistory> update(UnaryOperator<List<ReleaseHistory>> change) throws IOException {
        synchronized (store) {
            List<ReleaseHistory> changed = change.apply(readOrRebuild());
            store.write(files.index(), new HistoryStore.Index(changed));
            return changed;
        }
    }

    private List<ReleaseHistory> readOrRebuild() throws IOException {
        try {
            Optional<HistoryStore.Index> index = store.read(files.index());
            if (index.isPresent()) {
                return index.get().releases();
            }
        } catch (Documents.DamagedException e) {
            Files.copy(files.index(), Path.of(files.index() + ".damaged"), StandardCopyOption.REPLACE_EXISTING);
        }
        List<ReleaseHistory> releases = List.of();
        for (Report report : files.outlines()) {
            if (report.entry().outcome() != Entry.Outcome.PLANNED) {
                releases = with(releases, report);
            }
        }
        return releases;
    }

    /** The release that changed last comes first. */
    static List<ReleaseHistory> with(List<ReleaseHistory> releases, Report report) {
        String key = report.target().key();
        List<ReleaseHistory> next = new ArrayList<>(releases);
        Optional<ReleaseHistory> known = next.stream()
                .filter(release -> release.target().key().equals(key))
                .findFirst();
        known.ifPresent(next::remove);
        next.add(0, known.orElseGet(() -> ReleaseHistory.empty(report.target())).with(report));
        for (int at = next.size() - 1; at > 0 && next.size() > MOST_RELEASES; at--) {
            if (next.get(at).liveId().isEmpty()) {
                next.remove(at);
            }
        }
        return List.copyOf(next);
    }
}
