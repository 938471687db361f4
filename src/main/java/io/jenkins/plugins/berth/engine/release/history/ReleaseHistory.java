package io.jenkins.plugins.berth.engine.release.history;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.history.live.Drift;
import io.jenkins.plugins.berth.engine.release.history.live.Finding;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one job knows of one release.
 *
 * @param entries newest first
 * @param liveId the entry whose revision is deployed, or empty
 * @param gone the entries whose revisions the cluster is known to have dropped
 * @param refreshed when the cluster was last read
 * @param problem why the last attempt to read the cluster failed, or empty
 * @param findings the last of each kind
 */
public record ReleaseHistory(
        Target target,
        List<Entry> entries,
        String liveId,
        Set<String> gone,
        @Nullable Instant refreshed,
        String problem,
        @JsonProperty Placement placement,
        @JsonProperty List<Finding> findings) {
    static final int MOST_ENTRIES = 2_000;

    public ReleaseHistory {
        entries = List.copyOf(entries);
        gone = Set.copyOf(gone);
        placement = Objects.requireNonNullElse(placement, Placement.UNKNOWN);
        findings = List.copyOf(Objects.requireNonNullElse(findings, List.of()));
    }

    public ReleaseHistory(
            Target target,
            List<Entry> entries,
            String liveId,
            Set<String> gone,
            @Nullable Instant refreshed,
            String problem) {
        this(target, entries, liveId, gone, refreshed, problem, Placement.UNKNOWN, List.of());
    }

    static ReleaseHistory empty(Target target) {
        return new ReleaseHistory(target, List.of(), "", Set.of(), null, "");
    }

    public Optional<Entry> entry(String id) {
        for (Entry entry : entries) {
            if (entry.id().equals(id)) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    Entry latest() {
        return entries.get(0);
    }

    /** Whether the cluster still has the revision, as far as is known. */
    boolean isStored(Entry entry) {
        return entry.madeRevision() && !gone.contains(entry.id());
    }

    boolean wasOnlyRefused() {
        return entries.stream().allMatch(entry -> entry.outcome() == Entry.Outcome.REFUSED);
    }

    Status statusOf(Entry entry) {
        if (entry.id().equals(liveId)) {
            return Status.DEPLOYED;
        }
        Status status = Status.of(entry);
        if (status == Status.IN_PROGRESS && gone.contains(entry.id())) {
            return Status.UNKNOWN;
        }
        return status == Status.SUCCEEDED ? Status.SUPERSEDED : status;
    }

    ReleaseHistory with(Report report) {
        // Credentials that were refused must not replace some that worked.
        Target reached = report.entry().revision() > 0 ? report.target() : target;
        ReleaseHistory next = noting(report.placement(), findings);
        for (Entry entry : report.entries()) {
            next = next.with(reached, entry);
        }
        return next;
    }

    ReleaseHistory placed(String environment) {
        return noting(new Placement(environment, ""), findings);
    }

    /** The clock of whoever made the last revision may be ahead. */
    ReleaseHistory settled(Instant now) {
        if (entries.isEmpty()) {
            return this;
        }
        Instant time = now.isAfter(latest().time()) ? now : latest().time();
        return noting(
                placement,
                withFinding(new Finding(Finding.Kind.SETTLED, Status.SUCCEEDED, "", latest().revision(), time)));
    }

    ReleaseHistory finding(Drift drift) {
        return noting(placement, withFinding(drift.finding()));
    }

    /** Takes in a sighting that may have travelled for a while: what happened after it stays as it is. */
    ReleaseHistory seen(Sighting sighting) {
        List<Entry> earlier = entries.stream()
                .filter(entry -> !entry.time().isAfter(sighting.time()))
                .toList();
        String live = earlier.stream().anyMatch(entry -> entry.id().equals(liveId)) ? liveId : "";
        return seen(new ReleaseHistory(target, earlier, live, gone, refreshed, problem), sighting, sighting.time());
    }

    ReleaseHistory seen(ReleaseHistory before, Sighting sighting, Instant now) {
        Finding health = sighting.health();
        return noting(new Placement("", sighting.clusterMark()), health == null ? findings : withFinding(health))
                .refreshedWith(before, sighting.revisions(), now);
    }

    private List<Finding> withFinding(Finding found) {
        return Stream.concat(findings.stream().filter(other -> other.kind() != found.kind()), Stream.of(found))
                .toList();
    }

    private ReleaseHistory noting(Placement later, List<Finding> found) {
        return new ReleaseHistory(target, entries, liveId, gone, refreshed, problem, placement.updatedBy(later), found);
    }

    private ReleaseHistory with(Target reached, Entry added) {
        List<Entry> all = new ArrayList<>(entries);
        all.removeIf(entry -> entry.id().equals(added.id()) || entry.sameRevisionAs(added));
        boolean overtaken = all.stream()
                .anyMatch(entry -> entry.id().equals(liveId)
                        && entry.revision() > added.revision()
                        && entry.time().isAfter(added.time()));
        boolean undoneInstall =
                added.action() == Deployment.Action.INSTALL && added.outcome() == Entry.Outcome.ROLLED_BACK;
        Set<String> dropped = new HashSet<>(gone);
        all.stream()
                .filter(entry -> entry.madeRevision() && !entry.time().isAfter(added.time()))
                .filter(entry -> added.uninstalled() || (added.madeRevision() && entry.revision() >= added.revision()))
                .forEach(entry -> dropped.add(entry.id()));
        if (undoneInstall) {
            dropped.add(added.id());
        }
        all.add(0, added);
        String live = liveId;
        if (!overtaken && added.outcome() == Entry.Outcome.SUCCEEDED) {
            live = added.uninstalled() ? "" : added.id();
        } else if (dropped.contains(live)) {
            live = "";
        }
        return new ReleaseHistory(
                        reached,
                        all,
                        live,
                        dropped,
                        refreshed,
                        reached.equals(target) ? problem : "",
                        placement,
                        findings)
                .tidied();
    }

    /**
     * Takes in what the cluster said.
     *
     * @param before this history as it was before the cluster was asked: what a build has added since is newer
     * @param revisions oldest first; empty if there is no such release
     */
    ReleaseHistory refreshedWith(ReleaseHistory before, List<Revision> revisions, Instant now) {
        List<Entry> all = new ArrayList<>(entries);
        Set<String> dropped = new HashSet<>(gone);
        before.entries.stream().filter(Entry::madeRevision).forEach(entry -> dropped.add(entry.id()));
        String deployed = "";
        for (Revision revision : revisions) {
            Entry found = Entry.of(revision, Entry.Source.CLUSTER);
            Optional<Entry> known = all.stream()
                    .filter(found::sameRevisionAs)
                    .findFirst()
                    .or(() -> all.stream()
                            .filter(each -> wasStartedAs(each, found))
                            .findFirst());
            Entry entry = known.map(each -> updated(each, found)).orElse(found);
            known.ifPresent(all::remove);
            all.add(0, entry);
            dropped.remove(entry.id());
            if (revision.status() == RevisionStatus.DEPLOYED) {
                deployed = entry.id();
            }
        }
        if (!before.liveId.equals(liveId)) {
            return new ReleaseHistory(target, all, liveId, dropped, now, "", placement, findings).tidied();
        }
        boolean uninstalled =
                revisions.isEmpty() || revisions.get(revisions.size() - 1).status() == RevisionStatus.UNINSTALLED;
        if (uninstalled) {
            entry(liveId).ifPresent(live -> all.add(0, uninstallOf(live, now)));
        }
        return new ReleaseHistory(target, all, deployed, dropped, now, "", placement, findings).tidied();
    }

    ReleaseHistory withProblem(String message) {
        return new ReleaseHistory(target, entries, liveId, gone, refreshed, message, placement, findings);
    }

    /** A rollback from the page is listed before it has a revision. That revision's provenance names its page. */
    private static boolean wasStartedAs(Entry known, Entry found) {
        return known.source().origin() == Entry.Origin.PAGE
                && known.revision() == 0
                && found.by().url().contains(JobView.nameOfReport(known.id()));
    }

    /** An operation may have ended since it was seen, or have been resumed after it was closed as failed. */
    private static Entry updated(Entry known, Entry found) {
        return switch (known.source().origin()) {
            case BUILD -> known;
            case PAGE -> known.foundAs(found);
            case CLUSTER ->
                known.outcome() == Entry.Outcome.PENDING || found.outcome() == Entry.Outcome.SUCCEEDED ? found : known;
        };
    }

    private static Entry uninstallOf(Entry live, Instant now) {
        return new Entry(
                Entry.idOf("uninstall " + live.id()),
                Entry.Source.CLUSTER,
                Deployment.Action.UNINSTALL,
                Entry.Outcome.SUCCEEDED,
                live.revision(),
                now,
                live.chart(),
                "Found uninstalled by a refresh",
                "",
                Provenance.UNKNOWN);
    }

    private ReleaseHistory tidied() {
        List<Entry> sorted = entries.stream().sorted(Entry.NEWEST_FIRST).toList();
        List<Entry> kept = IntStream.range(0, sorted.size())
                .filter(at -> at < MOST_ENTRIES || sorted.get(at).id().equals(liveId))
                .mapToObj(sorted::get)
                .toList();
        Set<String> stillGone =
                kept.stream().map(Entry::id).filter(gone::contains).collect(Collectors.toSet());
        return new ReleaseHistory(target, kept, liveId, stillGone, refreshed, problem, placement, findings);
    }
}
