package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * One line of a release's history.
 *
 * @param updated when the revision was started
 */
public record Revision(
        ReleaseId release,
        int number,
        RevisionStatus status,
        Instant updated,
        String chartName,
        String chartVersion,
        String appVersion,
        String description,
        Provenance provenance,
        RevisionContents contents)
        implements Serializable {
    private static final Pattern FAILURE = Pattern.compile("(Release|Upgrade|Rollback) \"[^\"]*\" failed");
    // Helm stores the server's refusal of a Secret as it came, with the data that it quotes.
    private static final Pattern QUOTED_SECRET = Pattern.compile(
            "(?s)((?:kind |Kind=|as a )Secret\\b.{0,1000}?(?:Invalid value: |, got |error found in )).*");

    private static final Pattern QUOTED_VALUE = Pattern.compile(" value: |, got |denied the request");

    public Revision {
        description = QUOTED_SECRET.matcher(description).replaceFirst("$1" + Mask.HIDDEN);
        // A revision that an earlier version serialized has none.
        contents = Objects.requireNonNullElse(contents, RevisionContents.UNKNOWN);
    }

    /** A revision whose contents are not known. */
    public Revision(
            ReleaseId release,
            int number,
            RevisionStatus status,
            Instant updated,
            String chartName,
            String chartVersion,
            String appVersion,
            String description,
            Provenance provenance) {
        this(
                release,
                number,
                status,
                updated,
                chartName,
                chartVersion,
                appVersion,
                description,
                provenance,
                RevisionContents.UNKNOWN);
    }

    boolean quotesValue() {
        return QUOTED_VALUE.matcher(description).find();
    }

    /** The chart as Helm lists it: {@code name-version}. */
    public String chart() {
        return chartName + "-" + chartVersion;
    }

    /** Whether it once deployed. Helm also marks some failed revisions as superseded; only their description tells. */
    public boolean succeeded() {
        return status == RevisionStatus.DEPLOYED
                || (status == RevisionStatus.SUPERSEDED
                        && !FAILURE.matcher(description).lookingAt());
    }
}
