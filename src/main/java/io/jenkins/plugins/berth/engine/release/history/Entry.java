package io.jenkins.plugins.berth.engine.release.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionContents;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One line of a release's history: an operation, or a revision that was found in the cluster.
 *
 * @param revision the revision that it made or removed, or 0
 * @param changes a summary of the diff, or empty
 */
public record Entry(
        String id,
        Source source,
        Deployment.Action action,
        Outcome outcome,
        int revision,
        Instant time,
        ChartVersion chart,
        String description,
        String changes,
        Provenance by,
        @JsonProperty Details details) {
    /** The order of every history. */
    public static final Comparator<Entry> NEWEST_FIRST = (one, other) -> {
        int byTime = other.time.compareTo(one.time);
        return byTime == 0 ? Integer.compare(other.revision, one.revision) : byTime;
    };

    private static final int ID_LENGTH = 12;
    private static final int LONGEST_DESCRIPTION = 400;
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");

    /** How Jenkins came to know. */
    public enum Origin {
        BUILD,
        /** Somebody rolled back from the release's page. */
        PAGE,
        /** A refresh found it. */
        CLUSTER
    }

    /** How it ended. */
    public enum Outcome {
        SUCCEEDED,
        FAILED,
        ROLLED_BACK,
        REFUSED,
        PENDING,
        PLANNED
    }

    /**
     * Where the entry's {@link Report} is.
     *
     * @param build the build's number, or 0
     * @param reportId empty if there never was one
     */
    public record Source(Origin origin, int build, String reportId) {
        static final Source CLUSTER = new Source(Origin.CLUSTER, 0, "");

        public static Source build(int number, String operationId) {
            return new Source(Origin.BUILD, number, idOf(operationId));
        }

        public static Source page(String operationId) {
            return new Source(Origin.PAGE, 0, idOf(operationId));
        }
    }

    /** All parts are empty for an operation that made no revision. */
    public record ChartVersion(String name, String version, String appVersion) {
        static final ChartVersion UNKNOWN = new ChartVersion("", "", "");

        static ChartVersion of(Revision revision) {
            return new ChartVersion(revision.chartName(), revision.chartVersion(), revision.appVersion());
        }

        public String label() {
            return (name + " " + version).strip();
        }
    }

    /**
     * What only some entries have. What is not known is empty.
     *
     * @param chartDigest of the chart's content
     * @param restores the id of the entry that a rollback from the page was to go back to
     * @param reason what its user gave as the reason
     */
    public record Details(
            List<String> images, String chartDigest, String promotedFrom, String restores, String reason) {
        static final Details NONE = new Details(List.of(), "", "", "", "");

        public Details {
            images = List.copyOf(images);
        }

        static Details of(Revision revision) {
            RevisionContents contents = revision.contents();
            return new Details(contents.images(), contents.contentDigest(), contents.promotedFrom(), "", "");
        }

        /** Each image without its registry and path, for which a table has no room. */
        public List<String> shortImages() {
            return images.stream()
                    .map(image -> image.substring(image.lastIndexOf('/') + 1)
                            .replaceFirst("(@sha256:[0-9a-f]{12})[0-9a-f]+$", "$1"))
                    .distinct()
                    .sorted()
                    .toList();
        }

        Details restoring(String id, String why) {
            return new Details(images, chartDigest, promotedFrom, id, why);
        }
    }

    public Entry {
        details = Objects.requireNonNullElse(details, Details.NONE);
        description = oneLine(description);
    }

    public Entry(
            String id,
            Source source,
            Deployment.Action action,
            Outcome outcome,
            int revision,
            Instant time,
            ChartVersion chart,
            String description,
            String changes,
            Provenance by) {
        this(id, source, action, outcome, revision, time, chart, description, changes, by, Details.NONE);
    }

    /** A cause starts with what failed and ends with why, so it is the middle that is left out. */
    public static String oneLine(String text) {
        String line = LINE_BREAK
                .splitAsStream(text)
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
        if (line.length() <= LONGEST_DESCRIPTION) {
            return line;
        }
        int half = LONGEST_DESCRIPTION / 2 - 2;
        return line.substring(0, half) + " … " + line.substring(line.length() - half);
    }

    /** A short name that is safe in addresses and file names, whatever the text. */
    static String idOf(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, ID_LENGTH);
    }

    /** A revision that has no report of its own. */
    static Entry of(Revision revision, Source source) {
        Deployment.Action action = revision.number() == 1 ? Deployment.Action.INSTALL : Deployment.Action.UPGRADE;
        if (revision.status() == RevisionStatus.PENDING_ROLLBACK
                || revision.description().startsWith("Rollback ")) {
            action = Deployment.Action.ROLLBACK;
        }
        return new Entry(
                idOf(revision.release() + " " + revision.number() + " " + revision.updated()),
                source,
                action,
                outcomeOf(revision),
                revision.number(),
                revision.updated(),
                ChartVersion.of(revision),
                revision.description(),
                "",
                revision.provenance(),
                Details.of(revision));
    }

    private static Outcome outcomeOf(Revision revision) {
        if (revision.status().isPending()) {
            return Outcome.PENDING;
        }
        return revision.succeeded()
                        || revision.status() == RevisionStatus.UNINSTALLED
                        || revision.status() == RevisionStatus.UNINSTALLING
                ? Outcome.SUCCEEDED
                : Outcome.FAILED;
    }

    /** The action as a word, such as {@code Upgrade}. */
    public String title() {
        return action.name().charAt(0) + action.name().substring(1).toLowerCase(Locale.ROOT);
    }

    /** Whether it stands for a revision that a cluster has, or had. */
    public boolean madeRevision() {
        return revision > 0 && action != Deployment.Action.UNINSTALL && outcome != Outcome.PLANNED;
    }

    /** The number alone does not tell: it starts again at 1 when a release is installed anew. */
    boolean sameRevisionAs(Entry other) {
        return madeRevision() && other.madeRevision() && revision == other.revision && time.equals(other.time);
    }

    boolean uninstalled() {
        return action == Deployment.Action.UNINSTALL && outcome == Outcome.SUCCEEDED;
    }

    /** Whether it is the rollback with which a build undid its own failed upgrade. */
    boolean undidFailure() {
        return source.origin() != Origin.CLUSTER && !id.equals(source.reportId());
    }

    Entry ended(Outcome how, String newDescription) {
        return new Entry(id, source, action, how, revision, time, chart, newDescription, changes, by, details);
    }

    Entry restoring(Entry to, String reason) {
        return new Entry(
                id,
                source,
                action,
                outcome,
                revision,
                time,
                chart,
                description,
                changes,
                by,
                details.restoring(to.id, reason));
    }

    /** A rollback from the page whose revision a refresh has found. The page knows best whether it still runs. */
    Entry foundAs(Entry found) {
        boolean succeeded = found.outcome == Outcome.SUCCEEDED && outcome != Outcome.PENDING;
        return new Entry(
                id,
                source,
                action,
                succeeded ? Outcome.SUCCEEDED : outcome,
                found.revision,
                found.time,
                found.chart,
                succeeded ? found.description : description,
                changes,
                by,
                found.details.restoring(details.restores(), details.reason()));
    }
}
