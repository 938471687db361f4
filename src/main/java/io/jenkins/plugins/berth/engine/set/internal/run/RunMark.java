package io.jenkins.plugins.berth.engine.set.internal.run;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The operation id that a run gives a member's revision. It holds what a later attempt at the run has to know, so a
 * set stores nothing of its own.
 *
 * @param latest the release's latest revision before the run, or 0
 * @param deployed the revision that was deployed then, or 0
 * @param undoing whether the revision undoes the run
 */
record RunMark(String run, int latest, int deployed, boolean undoing) {
    private static final Pattern FORM = Pattern.compile("set:(.+):(\\d{1,9}):(\\d{1,9})(:undo)?");

    /** Empty unless the text is a mark of this run. */
    static Optional<RunMark> parse(String text, String run) {
        Matcher parts = FORM.matcher(text);
        return parts.matches() && parts.group(1).equals(run)
                ? Optional.of(new RunMark(
                        run,
                        Integer.parseInt(parts.group(2)),
                        Integer.parseInt(parts.group(3)),
                        parts.group(4) != null))
                : Optional.empty();
    }

    RunMark ofRun(String other) {
        return new RunMark(other, latest, deployed, undoing);
    }

    RunMark ofUndoing() {
        return new RunMark(run, latest, deployed, true);
    }

    @Override
    public String toString() {
        return "set:" + run + ":" + latest + ":" + deployed + (undoing ? ":undo" : "");
    }
}
