package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.Releases;
import java.io.IOException;

/**
 * How two revisions differ.
 *
 * @param saved whether it is from saved manifests, in which secrets are masked so that their changes do not show
 */
public record Comparison(Row from, Row to, ReleaseDiff diff, boolean saved) {
    /** Needs no cluster. */
    public static Comparison ofSaved(Row from, Row to) throws IOException {
        return new Comparison(from, to, Releases.compare(manifestOf(from), manifestOf(to)), true);
    }

    public static Comparison inCluster(Row from, Row to, LiveRelease live) throws IOException {
        return new Comparison(from, to, live.compare(from.entry(), to.entry()), false);
    }

    private static String manifestOf(Row row) throws IOException {
        return row.job()
                .history()
                .manifest(row.entry())
                .orElseThrow(() -> new BerthException("Jenkins has no saved manifest of revision "
                        + row.entry().revision() + ", so it can only be compared in the cluster"));
    }
}
