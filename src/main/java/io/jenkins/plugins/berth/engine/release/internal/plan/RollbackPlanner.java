package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import io.jenkins.plugins.berth.engine.release.internal.state.ReleaseState;
import io.jenkins.plugins.berth.engine.release.internal.state.StatusChanges;
import io.jenkins.plugins.berth.engine.release.internal.store.ChartRecord;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionDetails;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredContents;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out the revision that a rollback is to make: an earlier one's record, under a new number. */
public record RollbackPlanner(RollbackGoal goal, TargetRevisions targets, Clock clock, Events events)
        implements Planner {
    private static final Pattern DESCRIPTION = Pattern.compile("Rollback to (\\d{1,9})");

    @Override
    public String requestDigest() {
        return Digest.of("rollback " + goal.wanted() + " " + goal.undoes());
    }

    @Override
    public Deployment.Action action(ReleaseState state) {
        return Deployment.Action.ROLLBACK;
    }

    @Override
    public Proposal propose(ReleaseState state) {
        History history = targets.history();
        StoredRevision latest = history.get(0);
        OptionalInt again = goalOfUnfinishedRollback(state.atRest());
        // A rollback's record is a copy of its goal's, which may have been trimmed since.
        StoredRevision source = again.isPresent() ? latest : source(history, latest);
        int number = again.orElse(source.number());

        Map<String, Object> info = new LinkedHashMap<>();
        latest.info("first_deployed").nonEmptyString().ifPresent(time -> info.put("first_deployed", time));
        info.put("last_deployed", Timestamps.write(clock.instant()));
        info.put("description", "Rollback to " + number);
        info.put("status", RevisionStatus.PENDING_ROLLBACK.toString());
        ChartRecord.putUnlessEmpty(info, "notes", source.info("notes").string());
        Map<String, Object> json = MapEdits.with(source.json(), info, "info");
        json.put("version", latest.number() + 1L);
        json.put("apply_method", source.applyMethod().recorded());
        RevisionDetails details = StoredContents.copied(
                        source.details(), RevisionDetails.of(Deployment.Action.ROLLBACK))
                .withSecrets(history.secretsForCopyOf(source))
                .withIntegersOf(source.details())
                .requestedAs(requestDigest())
                .restoring(number)
                .undoing(goal.undoes());
        StoredRevision draft = StoredRevision.draft(latest.release(), source.userLabels(), json, details);
        TargetRevision target = targets.ofDraft(draft, Manifest.split(source.manifest()), List.of());
        return new Proposal(target, () -> new Fingerprint(target, draft));
    }

    /** Counted from a rollback that did not get there, "the previous revision" would be the one that it fled from. */
    private OptionalInt goalOfUnfinishedRollback(ReleaseState state) {
        StoredRevision latest = targets.history().get(0);
        boolean repeats = state instanceof ReleaseState.Interrupted
                || (state instanceof ReleaseState.Failed
                        && latest.details().request().equals(requestDigest()));
        if (goal.wanted() > 0 || goal.undoes() > 0 || !repeats || latest.action() != Deployment.Action.ROLLBACK) {
            return OptionalInt.empty();
        }
        if (latest.details().restores() > 0) {
            return OptionalInt.of(latest.details().restores());
        }
        // Helm, and Berth before it kept this, tell only in words.
        Matcher words = DESCRIPTION.matcher(
                StatusChanges.reopened(latest).info("description").string());
        return words.matches() ? OptionalInt.of(Integer.parseInt(words.group(1))) : OptionalInt.empty();
    }

    private StoredRevision source(History history, StoredRevision latest) {
        if (goal.wanted() == RollbackGoal.LAST_SUCCESSFUL) {
            return history.lastSuccessfulBefore(latest.number())
                    .orElseThrow(() -> new BerthException("release " + latest.release() + " has no revision before "
                            + latest.number() + " that deployed successfully"));
        }
        if (goal.wanted() == RollbackGoal.PREVIOUS && latest.number() == 1) {
            throw new BerthException("release " + latest.release() + " has no revision before its first");
        }
        if (goal.wanted() != RollbackGoal.PREVIOUS) {
            return history.get(goal.wanted());
        }
        StoredRevision previous = history.get(latest.number() - 1);
        if (!previous.summary().succeeded() && !previous.wasUninstallBegun()) {
            events.warning("this goes back to revision " + previous.number() + ", which had failed; "
                    + history.lastSuccessfulBefore(previous.number())
                            .map(good -> "the last good one before it is revision " + good.number())
                            .orElse("none before it deployed successfully"));
        }
        return previous;
    }
}
