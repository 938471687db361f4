package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.Deployment.Outcome;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.HookRun;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.history.internal.JobJournals;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Results as the engine gives them, for tests that need many or odd ones and no cluster. */
public final class Results {
    public static final ReleaseId SHOP = new ReleaseId("prod", "shop");
    static final Provenance ANA = new Provenance("ana", "deploy #1", "", "0123456789abcdef0123456789abcdef01234567");

    private Results() {}

    static Instant minute(int minute) {
        return Instant.parse("2025-01-01T00:00:00Z").plusSeconds(60L * minute);
    }

    static Revision revision(ReleaseId release, int number, RevisionStatus status, int minute) {
        return new Revision(
                release,
                number,
                status,
                minute(minute),
                "shop",
                "1.0." + number,
                "1.27",
                "Upgrade complete",
                Provenance.UNKNOWN);
    }

    /** Revision n is made in minute n. */
    public static Deployment deployed(ReleaseId release, int number) {
        return deployed(release, number, number);
    }

    /** Puts a build's files in place without listing it, which is quick. A job with no index lists it next time. */
    public static void saveUnlisted(Path job, Operation operation, Deployment result) throws IOException {
        new ReportFiles(() -> job, () -> job.resolve("builds")).save(operation.report(result), result.manifest());
    }

    /** Lists a deployment on each of the last days, every seventh a failure, in a job that has no builds. */
    public static void listRecent(Path job, String environment, ReleaseId release, int deployments) throws IOException {
        int now = (int) Duration.between(minute(0), Instant.now()).toMinutes();
        ClusterRef cluster = new ClusterRef("", "production", "", "", "");
        ReleaseHistory history = ReleaseHistory.empty(new Target(cluster, release));
        for (int number = 1; number <= deployments; number++) {
            int minute = now - (deployments - number + 1) * 1_400 + Math.floorMod(release.hashCode(), 1_000);
            Deployment result = number % 7 == 0
                    ? of(
                            release,
                            Action.UPGRADE,
                            Outcome.FAILED,
                            revision(release, number, RevisionStatus.FAILED, minute),
                            null)
                    : deployed(release, number, minute);
            Entry.Source source = Entry.Source.build(number, release + " " + number);
            history = history.with(new Operation(source, cluster, ANA, minute(minute), environment).report(result));
        }
        Optional<ReleaseHistory> whole = Optional.of(history);
        new JobJournals(job.resolve("berth")).update(history.target().key(), List::of, none -> whole);
    }

    static Deployment deployed(ReleaseId release, int number, int minute) {
        Action action = number == 1 ? Action.INSTALL : Action.UPGRADE;
        return of(release, action, Outcome.SUCCEEDED, revision(release, number, RevisionStatus.DEPLOYED, minute), null);
    }

    static Deployment of(
            ReleaseId release,
            Action action,
            Outcome outcome,
            @Nullable Revision revision,
            @Nullable Revision restored) {
        int number = revision == null ? 0 : revision.number();
        String manifest = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: shop\ndata:\n  tag: v" + number + "\n";
        ObjectId object = new ObjectId("v1", "ConfigMap", release.namespace(), "shop");
        FieldChange tag = new FieldChange("data.tag", "v" + (number - 1), "v" + number);
        return new Deployment(
                release,
                action,
                outcome,
                revision,
                restored,
                revision == null ? "" : manifest,
                new ReleaseDiff(List.of(new ObjectChange(object, ObjectChange.Type.CHANGED, List.of(tag)))),
                List.of(new ObjectStatus(object, ObjectStatus.State.READY, "")),
                List.of(),
                List.of(new HookRun("pre-upgrade", object, true, minute(0), minute(1), "migrated é\n")),
                "Open the shop.",
                outcome == Outcome.SUCCEEDED || outcome == Outcome.DRY_RUN ? "" : "it broke\nin two lines",
                null);
    }
}
