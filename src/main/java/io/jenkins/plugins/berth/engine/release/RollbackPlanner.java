package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Works out the revision that a rollback is to make: an earlier one's record, under a new number.
 *
 * @param wanted a revision's number, or one of {@link RollbackRequest}'s constants
 * @param undoes the failed revision that it is the automatic undoing of, or 0
 */
record RollbackPlanner(int wanted, int undoes) implements Planner {
    @Override
    public Deployment.Action action(Operation operation) {
        return Deployment.Action.ROLLBACK;
    }

    @Override
    public Proposal propose(Operation operation) {
        StoredRevision latest = operation.history.get(0);
        StoredRevision source = source(operation, latest.number());
        Map<String, Object> info = new LinkedHashMap<>();
        latest.info("first_deployed").nonEmptyString().ifPresent(time -> info.put("first_deployed", time));
        info.put("last_deployed", Timestamps.write(operation.clock.instant()));
        info.put("description", "Rollback to " + source.number());
        info.put("status", RevisionStatus.PENDING_ROLLBACK.toString());
        ChartRecord.putUnlessEmpty(info, "notes", source.info("notes").string());
        Map<String, Object> json = Edits.with(source.json(), info, "info");
        json.put("version", latest.number() + 1L);
        json.put("apply_method", "ssa");
        Stamp stamp = Stamp.of(Deployment.Action.ROLLBACK, operation.options.provenance, operation.mask)
                .withSecrets(operation.history.secretDigests(source))
                .undoing(undoes);
        StoredRevision draft = StoredRevision.draft(operation.release, source.userLabels(), json, stamp);
        Target target = Target.of(operation, Deployment.Action.ROLLBACK, draft, Manifest.split(source.manifest()));
        return new Proposal(target, () -> new Fingerprint(target, draft));
    }

    private StoredRevision source(Operation operation, int latest) {
        if (wanted == RollbackRequest.LAST_SUCCESSFUL) {
            return operation
                    .history
                    .lastSuccessfulBefore(latest)
                    .orElseThrow(() -> new BerthException("release " + operation.release + " has no revision before "
                            + latest + " that deployed successfully"));
        }
        if (wanted == RollbackRequest.PREVIOUS && latest == 1) {
            throw new BerthException("release " + operation.release + " has no revision before its first");
        }
        return operation.history.get(wanted == RollbackRequest.PREVIOUS ? latest - 1 : wanted);
    }
}
