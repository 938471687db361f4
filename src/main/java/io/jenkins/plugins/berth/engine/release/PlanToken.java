package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Ties an approved plan to the release as it was and to what the plan applies.
 *
 * @param latest the release's latest revision at the time, or 0
 */
record PlanToken(int latest, String state, String content) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9})-([0-9a-f]{16})-([0-9a-f]{32})");

    static PlanToken of(Operation operation, Fingerprint fingerprint) {
        String state = state(operation);
        return new PlanToken(
                operation.history.latestNumber(),
                state.substring(0, 16),
                fingerprint.hex(state).substring(0, 32));
    }

    static PlanToken parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new BerthException("\"" + text + "\" is not the token of a plan");
        }
        return new PlanToken(Integer.parseInt(parts.group(1)), parts.group(2), parts.group(3));
    }

    void checkState(Operation operation) {
        int now = operation.history.latestNumber();
        if (!state(operation).startsWith(state)) {
            String how = now == latest
                    ? "it is not the release that the plan was made for, as it was then"
                    : "its latest revision was " + (latest == 0 ? "none" : latest) + " and is now "
                            + (now == 0 ? "none" : now);
            throw new BerthException(
                    "release " + operation.release + " has moved on since the plan was made: " + how + ". Plan again");
        }
    }

    void checkContent(Operation operation, Fingerprint fingerprint) {
        if (!equals(of(operation, fingerprint))) {
            throw new BerthException("this would not apply what the plan showed: the chart, its values or what it reads"
                    + " from the cluster have changed since. Plan again");
        }
    }

    @Override
    public String toString() {
        return latest + "-" + state + "-" + content;
    }

    /** The Secret's UID tells a reinstalled release from the old one. */
    private static String state(Operation operation) {
        Digest digest =
                new Digest().add(operation.release.toString()).add("deployed " + operation.history.deployedNumber());
        operation.history.heads().stream()
                .filter(head -> head.number() == operation.history.latestNumber())
                .forEach(head -> digest.add(head.uid()));
        return digest.hex();
    }
}
