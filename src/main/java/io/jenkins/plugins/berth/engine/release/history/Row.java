package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.ReleaseId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An entry as a table shows it. Addresses are relative to Jenkins' root, and empty where there is no page. */
public record Row(JobView job, ReleaseHistory history, Entry entry) {
    public ReleaseId release() {
        return history.target().release();
    }

    public String cluster() {
        return history.target().cluster().label();
    }

    public Status status() {
        return history.statusOf(entry);
    }

    /** What has gone wrong or begun since this revision was deployed, if that is the latest news. */
    public @Nullable Row laterAttempt() {
        Entry latest = history.latest();
        return latest.id().equals(entry.id()) || latest.outcome() == Entry.Outcome.SUCCEEDED
                ? null
                : job.row(history, latest);
    }

    public String revisionLabel() {
        return entry.madeRevision() ? Integer.toString(entry.revision()) : "–";
    }

    public String menuLabel() {
        return entry.revision() + ": " + entry.chart().label();
    }

    /** The description or, where that only says that all went well, what changed. */
    public String remark() {
        return hasRoutineDescription() ? entry.changes() : entry.description();
    }

    public boolean hasRoutineDescription() {
        return entry.description().matches("((Install|Upgrade|Uninstallation) complete)?");
    }

    /** Whether the controller can try to reach the cluster. */
    public boolean hasCredentials() {
        return history.target().cluster().hasCredentials();
    }

    public String shortCommit() {
        String commit = entry.by().commit();
        return commit.matches("[0-9a-f]{40,64}") ? commit.substring(0, 8) : commit;
    }

    public String releaseAddress() {
        return history.entries().isEmpty()
                ? ""
                : job.address() + JobView.RELEASES + "/" + history.target().key() + "/";
    }

    public String reportAddress() {
        if (!job.history().hasReport(entry)) {
            return "";
        }
        Entry.Source source = entry.source();
        return (source.origin() == Entry.Origin.BUILD ? buildAddress() : releaseAddress())
                + JobView.nameOfReport(source.reportId()) + "/";
    }

    /** Where the change came from. A job that the viewer may not see is not named. */
    public String origin() {
        return switch (entry.source().origin()) {
            case BUILD -> "#" + entry.source().build();
            case PAGE -> "Release page";
            case CLUSTER -> {
                if (entry.by().build().isEmpty()) {
                    yield entry.by().url().isEmpty() ? "Outside Jenkins" : "Release page";
                }
                yield buildAddress().isEmpty() ? "Another job" : entry.by().build();
            }
        };
    }

    public String buildAddress() {
        return switch (entry.source().origin()) {
            case BUILD ->
                buildWasDeleted() ? "" : job.address() + entry.source().build() + "/";
            case PAGE -> "";
            case CLUSTER -> job.viewer().addressOfBuild(entry.by()).orElse("");
        };
    }

    public boolean hasManifest() {
        return job.history().hasManifest(entry);
    }

    public boolean buildWasDeleted() {
        return entry.source().origin() == Entry.Origin.BUILD && !job.history().hasReport(entry);
    }

    /** Whether the cluster still has the revision, as far as is known. */
    public boolean inCluster() {
        return history.isStored(entry);
    }

    /** A revision that once deployed and that the cluster still has, unless nothing has happened since. */
    public boolean canBeRestored() {
        return inCluster()
                && entry.outcome() == Entry.Outcome.SUCCEEDED
                && (status() != Status.DEPLOYED
                        || history.entries().stream()
                                .anyMatch(other -> history.isStored(other) && other.revision() > entry.revision()));
    }

    /** What a search looks in: only what the viewer is shown. */
    String searchable() {
        return String.join(
                        "\n",
                        release().toString(),
                        cluster(),
                        job.name(),
                        status().label(),
                        entry.action().name(),
                        entry.chart().label(),
                        entry.chart().appVersion(),
                        entry.description(),
                        entry.by().user(),
                        entry.by().commit(),
                        origin())
                .toLowerCase(Locale.ROOT);
    }
}
