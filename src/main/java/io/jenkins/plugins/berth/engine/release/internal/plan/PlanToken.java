package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Ties an approved plan to the release as it was and to what the plan applies.
 *
 * @param latest the release's latest revision at the time, or 0
 */
public record PlanToken(int latest, String state, String content) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9})-([0-9a-f]{16})-([0-9a-f]{32})");

    public static PlanToken of(History history, Fingerprint fingerprint) {
        String state = state(history);
        return new PlanToken(
                history.latestNumber(),
                state.substring(0, 16),
                fingerprint.hex(state).substring(0, 32));
    }

    public static PlanToken parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new BerthException("\"" + text + "\" is not the token of a plan");
        }
        return new PlanToken(Integer.parseInt(parts.group(1)), parts.group(2), parts.group(3));
    }

    public void checkState(History history) {
        int now = history.latestNumber();
        if (!state(history).startsWith(state)) {
            String how = now == latest
                    ? "it is not the release that the plan was made for, as it was then"
                    : "its latest revision was " + (latest == 0 ? "none" : latest) + " and is now "
                            + (now == 0 ? "none" : now);
            throw new BerthException(Failure.of(
                    Failure.Reason.STALE_PLAN,
                    "release " + history.release() + " has moved on since the plan was made: " + how + ". Plan again"));
        }
    }

    public void checkContent(History history, Fingerprint fingerprint) {
        if (!equals(of(history, fingerprint))) {
            throw new BerthException(Failure.of(
                    Failure.Reason.STALE_PLAN,
                    "this would not apply what the plan showed: the chart, its values or what it reads"
                            + " from the cluster have changed since. Plan again"));
        }
    }

    @Override
    public String toString() {
        return latest + "-" + state + "-" + content;
    }

    /** The Secret's UID tells a reinstalled release from the old one. */
    private static String state(History history) {
        Digest digest = new Digest().add(history.release().toString()).add("deployed " + history.deployedNumber());
        history.heads().stream()
                .filter(head -> head.number() == history.latestNumber())
                .forEach(head -> digest.add(head.uid()));
        return digest.hex();
    }
}
