package io.jenkins.plugins.berth.engine.release.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;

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
        Provenance by) {
    private static final int ID_LENGTH = 12;
    private static final int LONGEST_DESCRIPTION = 200;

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

    public Entry {
        description = description.strip().lines().findFirst().orElse("");
        if (description.length() > LONGEST_DESCRIPTION) {
            description = description.substring(0, LONGEST_DESCRIPTION - 1) + "…";
        }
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
                revision.provenance());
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
    boolean madeRevision() {
        return revision > 0 && action != Deployment.Action.UNINSTALL && outcome != Outcome.PLANNED;
    }

    /** The number alone does not tell: it starts again at 1 when a release is installed anew. */
    boolean sameRevisionAs(Entry other) {
        return madeRevision() && other.madeRevision() && revision == other.revision && time.equals(other.time);
    }

    boolean uninstalled() {
        return action == Deployment.Action.UNINSTALL && outcome == Outcome.SUCCEEDED;
    }
}
