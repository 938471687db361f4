package io.jenkins.plugins.berth.engine.release.history;

import static io.jenkins.plugins.berth.engine.release.history.Search.isIn;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.history.live.RevisionContent;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An entry as a table shows it. Addresses are relative to Jenkins' root, and empty where there is no page.
 *
 * @param history the record of the job that the entry is from
 */
public record Row(JobView job, ReleaseHistory history, Entry entry, Timeline timeline) {
    private static final Pattern BUILD_NAME = Pattern.compile("(.+) #([0-9]+)");
    private static final DateTimeFormatter TO_THE_SECOND = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    public Row(JobView job, ReleaseHistory history, Entry entry) {
        this(job, history, entry, job.timeline(history));
    }

    public ReleaseId release() {
        return history.target().release();
    }

    public String cluster() {
        return history.target().cluster().label();
    }

    public Status status() {
        return entry.outcome() == Entry.Outcome.PLANNED && overtakenBy() != null
                ? Status.OVERTAKEN
                : timeline.whole().statusOf(entry);
    }

    /** For a plan, the first revision after it, unless the plan's own build went on to make that. */
    public @Nullable Row overtakenBy() {
        if (entry.outcome() != Entry.Outcome.PLANNED) {
            return null;
        }
        // A plan is dated when it is recorded, so a revision that began just before is known by its number.
        return timeline.entries().stream()
                .filter(other -> other.madeRevision() || other.uninstalled())
                .filter(other -> other.time().isAfter(entry.time())
                        || (timeline.whole().isStored(other)
                                && other.revision() >= entry.revision()
                                && entry.action() != Deployment.Action.UNINSTALL))
                .reduce((later, earlier) -> earlier)
                .map(timeline::row)
                .filter(next -> !next.isOfBuild(job, entry.source().build()))
                .orElse(null);
    }

    /** What has gone wrong or begun since this revision was deployed, or what it undid, if that is the latest news. */
    public @Nullable Row laterAttempt() {
        if (timeline.entries().isEmpty() || timeline.isSettled()) {
            return null;
        }
        Entry last = timeline.lastAttempt();
        return last.id().equals(entry.id()) || last.outcome() == Entry.Outcome.SUCCEEDED ? null : timeline.row(last);
    }

    /** The failed upgrade that this revision undid. */
    public @Nullable Row undid() {
        return entry.undidFailure()
                ? timeline.revision(entry.source().reportId()).orElse(null)
                : null;
    }

    public String revisionLabel() {
        return entry.madeRevision() ? Integer.toString(entry.revision()) : "–";
    }

    /** With the time, if an earlier or later install had a revision of the same number. */
    public String menuLabel() {
        boolean ambiguous = timeline.entries().stream()
                .anyMatch(other ->
                        other.madeRevision() && other.revision() == entry.revision() && !other.sameRevisionAs(entry));
        return entry.revision() + (ambiguous ? " of " + TO_THE_SECOND.format(entry.time()) : "") + ": "
                + entry.chart().label();
    }

    /** Who made it; unknown if that was a job which the viewer may not read. */
    public Provenance by() {
        return isOfHiddenJob() ? Provenance.UNKNOWN : entry.by();
    }

    /** Empty for a job that the viewer may not read. */
    public String description() {
        return isOfHiddenJob() ? "" : entry.description();
    }

    /** The description or, where that only says that all went well, what changed. */
    public String remark() {
        return hasRoutineDescription() ? entry.changes() : description();
    }

    public boolean hasRoutineDescription() {
        return description().matches("((Install|Upgrade|Uninstallation) complete)?");
    }

    /** Whether the controller can try to reach the cluster. */
    public boolean hasCredentials() {
        return timeline.target().cluster().hasCredentials();
    }

    public String shortCommit() {
        String commit = by().commit();
        return commit.matches("[0-9a-f]{40,64}") ? commit.substring(0, 8) : commit;
    }

    public String releaseAddress() {
        return timeline.entries().isEmpty() ? "" : timeline.address();
    }

    /** The page of the operation or, if Jenkins has no report of it, that of its revision. */
    public String address() {
        String report = reportAddress();
        return report.isEmpty() && entry.madeRevision() ? revisionAddress() : report;
    }

    public String reportAddress() {
        if (!job.history().hasReport(entry)) {
            return "";
        }
        if (entry.undidFailure()) {
            return revisionAddress();
        }
        Entry.Source source = entry.source();
        return (source.origin() == Entry.Origin.BUILD ? buildAddress() : new Timeline.Part(job, history).address())
                + JobView.nameOfReport(source.reportId()) + "/";
    }

    /** The page with the revision's values and manifest. */
    public String revisionAddress() {
        return releaseAddress() + "revision?id=" + entry.id();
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
            case CLUSTER ->
                job.viewer()
                        .addressOfBuild(entry.by())
                        .or(this::addressInRenamedJob)
                        .orElse("");
        };
    }

    public boolean hasManifest() {
        return job.history().hasManifest(entry);
    }

    /** What was saved of the revision. Its values are for those who may inspect the job. */
    public Optional<RevisionContent> savedContent() throws IOException {
        return job.history().content(entry);
    }

    public boolean buildWasDeleted() {
        return entry.source().origin() == Entry.Origin.BUILD && !job.history().hasReport(entry);
    }

    /** Whether the cluster still has the revision, as far as is known. */
    public boolean inCluster() {
        return timeline.whole().isStored(entry);
    }

    /** A revision that once deployed and that the cluster still has, unless nothing has happened since. */
    public boolean canBeRestored() {
        return inCluster()
                && entry.outcome() == Entry.Outcome.SUCCEEDED
                && (status() != Status.DEPLOYED
                        || timeline.entries().stream()
                                .anyMatch(other ->
                                        timeline.whole().isStored(other) && other.revision() > entry.revision()));
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isFrom(@Nullable ReleaseHistory record) {
        return history == record;
    }

    /** For a search. */
    boolean placeMentions(String word) {
        return isIn(word, release().toString())
                || isIn(word, cluster())
                || isIn(word, timeline.environment())
                || isIn(word, job.name());
    }

    /** For a search, which looks only in what the viewer is shown. */
    boolean entryMentions(String word) {
        Provenance by = by();
        for (String image : entry.details().images()) {
            if (isIn(word, image)) {
                return true;
            }
        }
        return isIn(word, status().label())
                || isIn(word, entry.action().name())
                || isIn(word, entry.chart().name())
                || isIn(word, entry.chart().version())
                || isIn(word, entry.chart().appVersion())
                || isIn(word, description())
                || isIn(word, by.user())
                || isIn(word, by.commit())
                || isIn(word, origin());
    }

    private boolean isOfBuild(JobView other, int number) {
        return job.address().equals(other.address()) && entry.source().build() == number;
    }

    private boolean isOfHiddenJob() {
        return entry.source().origin() == Entry.Origin.CLUSTER
                && job.viewer().isOfThisJenkins(entry.by())
                && buildAddress().isEmpty()
                && !timeline.hasPage(entry.by().url());
    }

    private Optional<String> addressInRenamedJob() {
        Matcher name = BUILD_NAME.matcher(entry.by().build());
        return name.matches() && job.viewer().isOfThisJenkins(entry.by())
                ? timeline.jobOnceNamed(name.group(1)).map(renamed -> renamed.address() + name.group(2) + "/")
                : Optional.empty();
    }
}
