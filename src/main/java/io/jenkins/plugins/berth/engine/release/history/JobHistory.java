package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.history.internal.JobJournals;
import io.jenkins.plugins.berth.engine.release.history.live.Drift;
import io.jenkins.plugins.berth.engine.release.history.live.RevisionContent;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The releases that one job has touched. A journal for each lists its entries, so that no build need be opened, and
 * outlives the builds. If the journals are lost, the next deployment makes them again from the reports that are left.
 */
public final class JobHistory {
    static final int MOST_RELEASES = 500;

    private static final System.Logger LOG = System.getLogger(JobHistory.class.getName());

    private final HistoryStore store;
    private final ReportFiles files;

    /** Finding them is most of the cost of reading from memory, which one page does several times for every job. */
    private volatile @Nullable JobJournals lastFound;

    JobHistory(HistoryStore store, ReportFiles files) {
        this.store = store;
        this.files = files;
    }

    /** Whether the job has ever deployed. Reads no file. */
    public boolean exists() {
        return journals().exist();
    }

    /** Whether it lists no release. From memory where it can. */
    public boolean isEmpty() {
        return remembered().isEmpty();
    }

    /** The release that changed last comes first. */
    public List<ReleaseHistory> releases() {
        return journals().all(this::rebuild).stream()
                .sorted(Comparator.comparing(ReleaseHistory::latest, Entry.NEWEST_FIRST))
                .toList();
    }

    /** In any order, and from memory where it can. */
    List<ReleaseHistory> remembered() {
        return Objects.requireNonNullElseGet(lastFound, this::journals).remembered(this::rebuild);
    }

    public Optional<ReleaseHistory> release(String key) {
        return journals().all(this::rebuild).stream()
                .filter(release -> release.target().key().equals(key))
                .findFirst();
    }

    /** Keeps the result. An operation that is recorded twice replaces its first record. */
    public Report record(Operation operation, Deployment deployment) throws IOException {
        return record(operation.report(deployment), deployment.manifest(), null);
    }

    /** Keeps the result, together with what the cluster had right after it. */
    public Report record(Operation operation, Deployment deployment, Sighting after) throws IOException {
        // The sighting came after the operation, whatever the clocks of two machines say.
        return record(operation.endedAt(after.time()).report(deployment), deployment.manifest(), after);
    }

    /** Keeps the plan beside its build. It changed nothing, so the history does not list it. */
    public Report record(Operation operation, ReleasePlan plan) throws IOException {
        return record(operation.report(plan), "", null);
    }

    /** Keeps an operation that failed before the engine had a result. */
    public Report recordRefusal(Operation operation, ReleaseId release, Deployment.Action action, String cause)
            throws IOException {
        return record(operation.withoutResult(release, action, Entry.Outcome.REFUSED, cause), "", null);
    }

    /** Keeps the failure of a plan, which the history does not list either. */
    public Report recordFailedPlan(Operation operation, ReleaseId release, String cause) throws IOException {
        return record(operation.failedPlan(release, cause), "", null);
    }

    /** Keeps what a check found. The job lists the release from then on. */
    public void record(Target target, String environment, Drift drift) throws IOException {
        update(target, known -> known.seen(drift.sighting()).placed(environment).finding(drift));
        files.save(target, drift.report());
    }

    /** Keeps that a set had nothing to change in the release. If it is installed, the job lists it from then on. */
    public void recordUnchanged(Operation operation, ReleaseId release, Sighting now) throws IOException {
        update(
                new Target(operation.cluster(), release),
                known -> known.seen(now).placed(operation.environment()).settled(operation.time()));
    }

    /** Ends the failure of each release of that name that has only ever been refused. */
    public void settleRefusalsOf(String name, Instant now) throws IOException {
        for (ReleaseHistory release : remembered()) {
            if (release.target().release().name().equals(name) && release.wasOnlyRefused()) {
                update(release.target(), known -> known.settled(now));
            }
        }
    }

    /** What the job's last check of the release found. */
    public Optional<Drift.Differences> lastDrift(Target target) {
        return files.drift(target);
    }

    /** Empty if its build was deleted, or if it never had one. */
    public Optional<Report> report(Entry.Source source) {
        return files.report(source);
    }

    /** The objects of the entry's revision, with secrets masked, if they were saved. */
    public Optional<String> manifest(Entry entry) throws IOException {
        return files.content(entry).map(RevisionContent::manifest);
    }

    Optional<RevisionContent> content(Entry entry) throws IOException {
        return files.content(entry);
    }

    RevisionContent keyed(RevisionContent content) {
        return store.keyed(content);
    }

    boolean hasManifest(Entry entry) {
        return files.hasManifest(entry);
    }

    boolean hasReport(Entry entry) {
        return files.hasReport(entry.source());
    }

    Report record(Report plain, String manifest, @Nullable Sighting after) throws IOException {
        Report report = after == null ? plain : plain.in(after.clusterMark());
        files.save(report, manifest);
        if (after != null) {
            for (Entry entry : report.entries()) {
                RevisionContent content = after.contents().get(entry.revision());
                if (content != null) {
                    files.save(entry, keyed(content));
                }
            }
        }
        if (report.isListed()) {
            try {
                update(
                        report.target(),
                        known -> after == null
                                ? known.with(report)
                                : known.with(report).seen(after));
            } catch (BerthException unreadable) {
                // Every page of the job tells of it, and it is no reason to fail a build that has deployed.
                LOG.log(
                        System.Logger.Level.WARNING,
                        "Cannot update the history in " + files.job().get() + ": " + unreadable.getMessage());
            }
        }
        return report;
    }

    /** Records the report unless the condition fails, with no other write to the release in between. */
    boolean recordIf(Predicate<ReleaseHistory> condition, Report report) throws IOException {
        return journals()
                .update(report.target().key(), this::rebuild, known -> {
                    ReleaseHistory release = known.orElseGet(() -> ReleaseHistory.empty(report.target()));
                    if (!condition.test(release)) {
                        return Optional.empty();
                    }
                    files.save(report, "");
                    return Optional.of(release.with(report));
                })
                .isPresent();
    }

    ReleaseHistory change(Target target, UnaryOperator<ReleaseHistory> change) throws IOException {
        return journals()
                .update(target.key(), this::rebuild, known -> known.map(change))
                .orElseThrow(() -> new BerthException("the job no longer lists " + target.release()));
    }

    private void update(Target target, UnaryOperator<ReleaseHistory> change) throws IOException {
        journals().update(target.key(), this::rebuild, known -> Optional.of(
                        change.apply(known.orElseGet(() -> ReleaseHistory.empty(target))))
                .filter(release -> !release.entries().isEmpty()));
        List<ReleaseHistory> all = remembered();
        if (all.size() > MOST_RELEASES) {
            dropOldest(all, target);
        }
    }

    private void dropOldest(List<ReleaseHistory> all, Target spared) throws IOException {
        List<ReleaseHistory> idle = all.stream()
                .filter(release ->
                        release.liveId().isEmpty() && !release.target().key().equals(spared.key()))
                .sorted(Comparator.comparing(ReleaseHistory::latest, Entry.NEWEST_FIRST.reversed()))
                .limit(all.size() - MOST_RELEASES)
                .toList();
        for (ReleaseHistory release : idle) {
            if (journals().deleteIf(release.target().key(), release::equals)) {
                files.deleteDrift(release.target());
            }
        }
    }

    private Collection<ReleaseHistory> rebuild() throws IOException {
        Map<String, ReleaseHistory> releases = new HashMap<>();
        for (Report report : files.outlines()) {
            if (report.isListed()) {
                String key = report.target().key();
                releases.put(
                        key,
                        releases.getOrDefault(key, ReleaseHistory.empty(report.target()))
                                .with(report));
            }
        }
        return releases.values();
    }

    private JobJournals journals() {
        JobJournals found = store.journalsOf(files.job().get());
        lastFound = found;
        return found;
    }
}
