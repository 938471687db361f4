package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.history.live.Finding;
import java.time.Instant;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one history of a release, joined from what each job that the viewer may read knows of it. */
public final class Timeline {
    /** One job's record of the release. A job has several if it has used several credentials. */
    record Part(JobView job, ReleaseHistory history) {
        String address() {
            return job.address() + JobView.RELEASES + "/" + history.target().key() + "/";
        }
    }

    private final List<Part> parts;
    private final ReleaseHistory whole;
    private final Map<String, Part> owners;
    private int urgency = -1;

    /** @param parts the first is the one whose page stands for the release */
    Timeline(List<Part> parts) {
        this.parts = parts;
        JoinedParts joined = JoinedParts.of(parts);
        whole = joined.whole();
        owners = joined.owners();
    }

    public ReleaseId release() {
        return whole.target().release();
    }

    /** The job whose page stands for the release. */
    public JobView job() {
        return home().job();
    }

    /** The release as that job names it. */
    public Target target() {
        return whole.target();
    }

    /** Of the release's page, relative to Jenkins' root. */
    public String address() {
        // A job that has only planned has no page for the release.
        for (Part part : parts) {
            if (!part.history().entries().isEmpty()) {
                return part.address();
            }
        }
        return home().address();
    }

    /** Whether the address is that of any job's page for the release. */
    public boolean isAt(String address) {
        return parts.stream().anyMatch(part -> part.address().equals(address));
    }

    /** The last that a step named, else the named cluster's, else the cluster and namespace. */
    public String environment() {
        if (!whole.placement().environment().isEmpty()) {
            return whole.placement().environment();
        }
        for (Part part : parts) {
            String ofCluster =
                    job().viewer().environmentOf(part.history().target().cluster());
            if (!ofCluster.isEmpty()) {
                return ofCluster;
            }
        }
        return target().cluster().label() + " / " + release().namespace();
    }

    /** Newest first. */
    public List<Entry> entries() {
        return whole.entries();
    }

    /** When a job last read the cluster. */
    public @Nullable Instant refreshed() {
        return whole.refreshed();
    }

    /** The revision that is deployed or, if none is, the last thing that happened. */
    public Row current() {
        return row(whole.entry(whole.liveId()).orElseGet(this::latest));
    }

    /** Whether it is installed, or somebody has tried to install it since it last was. */
    public boolean isActive() {
        return !whole.liveId().isEmpty() || !(latest().uninstalled() || isSettled());
    }

    /** Whether a set has found nothing wrong since the last entry. */
    boolean isSettled() {
        for (Finding found : whole.findings()) {
            if (found.kind() == Finding.Kind.SETTLED && !found.time().isBefore(latest().time())) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is known only from refusals that are over. */
    boolean neverCameToBe() {
        return isSettled() && whole.wasOnlyRefused();
    }

    /** The revision that failed after the deployed one and was not undone. The cluster may have a part of it. */
    public @Nullable Row halfApplied() {
        Entry newest = newestRevision();
        return newest != null
                        && newest.outcome() == Entry.Outcome.FAILED
                        && whole.isStored(newest)
                        && !newest.id().equals(whole.liveId())
                        && isActive()
                ? row(newest)
                : null;
    }

    /** The last attempt, if it failed or was refused and that is not over. */
    public @Nullable Row failure() {
        Entry last = lastAttempt();
        return switch (last.outcome()) {
            case FAILED, ROLLED_BACK, REFUSED -> last.id().equals(whole.liveId()) || isSettled() ? null : row(last);
            case SUCCEEDED, PENDING, PLANNED -> null;
        };
    }

    /** Null unless it was looked at since the last revision. */
    public @Nullable Finding health() {
        return finding(Finding.Kind.HEALTH);
    }

    /** Null unless it was checked since the last revision. */
    public @Nullable Finding drift() {
        return finding(Finding.Kind.DRIFT);
    }

    /** The release's page at the job that last checked for drift. */
    public String addressOfDriftCheck() {
        Finding drift = drift();
        return parts.stream()
                .filter(part -> drift != null && part.history().findings().contains(drift))
                .findFirst()
                .orElse(home())
                .address();
    }

    /** 0 if all is well, 1 if it has drifted or is not ready, 2 if something has failed. */
    public int urgency() {
        if (urgency < 0) {
            urgency = findUrgency();
        }
        return urgency;
    }

    private int findUrgency() {
        Finding health = health();
        Finding drift = drift();
        boolean unwell = health != null && health.isTrouble();
        if (failure() != null
                || halfApplied() != null
                || (health != null && unwell && health.status() != Status.NOT_READY)) {
            return 2;
        }
        return unwell || (drift != null && drift.isTrouble()) ? 1 : 0;
    }

    /** Also by the id of a job's own entry, where another job has the better record of the same revision. */
    public Optional<Row> revision(String id) {
        return parts.stream()
                .flatMap(part -> part.history().entry(id).stream())
                .flatMap(known -> entries().stream().filter(known::sameRevisionAs))
                .findFirst()
                .map(this::row);
    }

    Row row(Entry entry) {
        Part owner = owners.isEmpty() ? home() : owners.getOrDefault(entry.id(), home());
        return new Row(owner.job(), owner.history(), entry, this);
    }

    /** Newest first. A row is made only when it is read. */
    List<Row> rows() {
        return new AbstractList<>() {
            @Override
            public Row get(int index) {
                return row(entries().get(index));
            }

            @Override
            public int size() {
                return entries().size();
            }
        };
    }

    ReleaseHistory whole() {
        return whole;
    }

    /** The newest entry or, if that only undid a failure, the failure. */
    Entry lastAttempt() {
        Entry latest = latest();
        return latest.undidFailure() ? whole.entry(latest.source().reportId()).orElse(latest) : latest;
    }

    /** The job that had this full name when it deployed the release, whatever it is called now. */
    Optional<JobView> jobOnceNamed(String name) {
        return parts.stream()
                .filter(part -> part.history().entries().stream()
                        .anyMatch(entry -> entry.source().origin() == Entry.Origin.BUILD
                                && entry.by()
                                        .build()
                                        .equals(name + " #" + entry.source().build())))
                .map(Part::job)
                .findFirst();
    }

    /** Whether the URL is that of one of the release's pages that the viewer may read, or below one. */
    boolean hasPage(String url) {
        return parts.stream().anyMatch(part -> url.contains(part.address()));
    }

    private Entry latest() {
        return whole.latest();
    }

    private @Nullable Entry newestRevision() {
        for (Entry entry : entries()) {
            if (entry.uninstalled()) {
                return null;
            }
            if (entry.madeRevision()) {
                return entry;
            }
        }
        return null;
    }

    private @Nullable Finding finding(Finding.Kind kind) {
        Entry newest = newestRevision();
        for (Finding found : whole.findings()) {
            if (newest != null
                    && found.kind() == kind
                    && found.revision() == newest.revision()
                    && !found.time().isBefore(newest.time())) {
                return found;
            }
        }
        return null;
    }

    private Part home() {
        return parts.get(0);
    }
}
