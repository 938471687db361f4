package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.history.live.RevisionContent;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How two revisions differ.
 *
 * @param saved whether it is from what builds saved
 * @param showsSecrets whether a secret that has changed shows as a change
 * @param values null if the values of either are not known
 */
public record Comparison(
        Row from, Row to, ReleaseDiff diff, boolean saved, boolean showsSecrets, @Nullable List<FieldChange> values) {
    /** One line of the summary. */
    public record Fact(String name, List<String> before, List<String> after) {
        public Fact {
            before = List.copyOf(before);
            after = List.copyOf(after);
        }

        public boolean differs() {
            return !before.equals(after);
        }
    }

    public Comparison {
        values = values == null ? null : List.copyOf(values);
    }

    public Comparison(Row from, Row to, ReleaseDiff diff, boolean saved) {
        this(from, to, diff, saved, !saved, null);
    }

    /** Needs no cluster. */
    public static Comparison ofSaved(Row from, Row to) throws IOException {
        return of(from, savedOf(from), to, savedOf(to), true);
    }

    public static Comparison inCluster(Row from, Row to, LiveRelease live) throws IOException {
        ReleaseDiff diff = live.compare(from.entry(), to.entry());
        return new Comparison(
                from, to, diff, false, true, live.content(from.entry()).valuesTo(live.content(to.entry())));
    }

    /** The two may be of different releases. */
    public static Comparison of(Row from, RevisionContent before, Row to, RevisionContent after, boolean saved) {
        ReleaseDiff diff = from.release().equals(to.release())
                ? before.objectsTo(after)
                : before.renamed(from.release(), from.release()).objectsTo(after.renamed(to.release(), from.release()));
        return new Comparison(
                from,
                to,
                diff,
                saved,
                before.canCompareSecretsWith(after),
                before.hasValues() && after.hasValues() ? before.valuesTo(after) : null);
    }

    /** The images and the chart, side by side. A fact that neither has is left out. */
    public static List<Fact> factsOf(Row from, Row to) {
        Entry before = from.entry();
        Entry after = to.entry();
        return Stream.of(
                        new Fact(
                                "Images",
                                before.details().images(),
                                after.details().images()),
                        fact("Chart", before.chart().label(), after.chart().label()),
                        fact(
                                "App version",
                                before.chart().appVersion(),
                                after.chart().appVersion()),
                        fact(
                                "Chart digest",
                                before.details().chartDigest(),
                                after.details().chartDigest()),
                        fact("Commit", from.by().commit(), to.by().commit()))
                .filter(fact -> !fact.before().isEmpty() || !fact.after().isEmpty())
                .toList();
    }

    /** For a viewer who may not see values. */
    public Comparison withoutValues() {
        return new Comparison(from, to, diff, saved, showsSecrets, null);
    }

    private static Fact fact(String name, String before, String after) {
        return new Fact(
                name, before.isEmpty() ? List.of() : List.of(before), after.isEmpty() ? List.of() : List.of(after));
    }

    private static RevisionContent savedOf(Row row) throws IOException {
        return row.savedContent()
                .orElseThrow(() -> new BerthException("Jenkins has no saved manifest of revision "
                        + row.entry().revision() + ", so it can only be compared in the cluster"));
    }
}
