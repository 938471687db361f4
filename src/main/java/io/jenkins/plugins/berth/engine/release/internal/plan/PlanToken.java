package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.object.FlatFields;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveChange;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Ties an approved plan to the release as it was and to what the plan applies.
 *
 * @param latest the release's latest revision at the time, or 0
 * @param start a digest of what it would change in the cluster; empty in a token of the first release of Berth
 */
public record PlanToken(int latest, String state, String content, String start) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9})-([0-9a-f]{16})-([0-9a-f]{32})(?:-([0-9a-f]{16}))?");

    public static PlanToken of(History history, Fingerprint fingerprint, List<LiveChange> changes) {
        String state = state(history);
        return new PlanToken(
                history.latestNumber(),
                state.substring(0, 16),
                fingerprint.hex(state).substring(0, 32),
                start(history, changes));
    }

    public static PlanToken parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new BerthException("\"" + text + "\" is not the token of a plan");
        }
        return new PlanToken(
                Integer.parseInt(parts.group(1)), parts.group(2), parts.group(3), Objects.toString(parts.group(4), ""));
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
        if (!fingerprint.hex(state(history)).startsWith(content)) {
            throw new BerthException(Failure.of(
                    Failure.Reason.STALE_PLAN,
                    "this would not apply what the plan showed: the chart, its values or what it reads"
                            + " from the cluster have changed since. Plan again"));
        }
    }

    public void checkChanges(History history, List<LiveChange> changes) {
        if (!start.isEmpty() && !start.equals(start(history, changes))) {
            throw new BerthException(Failure.of(
                    Failure.Reason.STALE_PLAN,
                    "this would not make the changes that the plan showed: objects of release " + history.release()
                            + " have been edited in the cluster since. Plan again"));
        }
    }

    @Override
    public String toString() {
        return latest + "-" + state + "-" + content + "-" + start;
    }

    /**
     * Differs if other objects or fields would change, or from other values. What they change to is the fingerprint's
     * matter, which knows what a chart generates anew.
     */
    private static String start(History history, List<LiveChange> changes) {
        List<String> lines = new ArrayList<>();
        for (LiveChange change : changes) {
            Map<String, Object> before = change.before();
            Map<String, Object> after = change.after();
            // The release's own namespace may have been made for it a moment ago.
            if (Kind.isNamespaceOf(history.release(), change.id())) {
                continue;
            }
            if (before == null) {
                lines.add("new " + change.id().kind());
            } else if (after == null) {
                lines.add(change.id().identity());
            } else {
                content(before)
                        .changesTo(content(after))
                        .forEach(
                                field -> lines.add(change.id().identity() + " " + field.path() + " " + field.before()));
            }
        }
        Collections.sort(lines);
        return Digest.of(state(history) + Json.write(lines)).substring(0, 16);
    }

    private static FlatFields content(Map<String, Object> object) {
        Map<String, Object> metadata =
                MapEdits.without(Tree.of(object, "metadata").map(), "resourceVersion", "generation", "managedFields");
        return new FlatFields(MapEdits.with(MapEdits.without(object, "status"), metadata, "metadata"));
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
