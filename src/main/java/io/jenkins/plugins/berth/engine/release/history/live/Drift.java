package io.jenkins.plugins.berth.engine.release.history.live;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.history.DiffView;
import io.jenkins.plugins.berth.engine.release.history.Status;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The result of checking one release for drift. */
public record Drift(ReleaseId release, Sighting sighting, Differences report) implements Serializable {
    /**
     * From what the deployed revision says to what the cluster has.
     *
     * @param failedRevision the revision that failed after it and was not undone, or 0
     * @param ofFailures what the revisions that failed after it were to change
     */
    public record Differences(ReleaseDiff diff, int failedRevision, ReleaseDiff ofFailures, Instant time)
            implements Serializable {
        /** What no failed revision accounts for. */
        public ReleaseDiff byOthers() {
            return part(false);
        }

        public ReleaseDiff leftByFailure() {
            return part(true);
        }

        public Status status() {
            if (diff.isEmpty()) {
                return Status.NO_DRIFT;
            }
            return byOthers().isEmpty() ? Status.HALF_APPLIED : Status.DRIFTED;
        }

        private ReleaseDiff part(boolean ofFailure) {
            List<ObjectChange> part = new ArrayList<>();
            for (ObjectChange change : diff.objects()) {
                List<FieldChange> fields = change.fields().stream()
                        .filter(field -> isOfFailure(change, field) == ofFailure)
                        .toList();
                if (fields.size() == change.fields().size() && !(ofFailure && fields.isEmpty())) {
                    part.add(change);
                } else if (!fields.isEmpty()) {
                    part.add(new ObjectChange(change.object(), change.type(), fields, change.role()));
                }
            }
            return new ReleaseDiff(part);
        }

        private boolean isOfFailure(ObjectChange change, FieldChange field) {
            return ofFailures.objects().stream()
                    .filter(meant -> meant.type() == change.type()
                            && meant.object().identity().equals(change.object().identity()))
                    .flatMap(meant -> meant.fields().stream())
                    .anyMatch(
                            meant -> meant.path().equals(field.path()) && Objects.equals(meant.after(), field.after()));
        }
    }

    public static ClusterWork<Drift> of(ReleaseId release) {
        return new Check(release);
    }

    public Finding finding() {
        String detail = report.diff().isEmpty() ? "" : DiffView.summaryOf(report.diff());
        return new Finding(Finding.Kind.DRIFT, report.status(), detail, sighting.latestNumber(), sighting.time());
    }

    private record Check(ReleaseId release) implements ClusterWork<Drift> {
        @Override
        public Drift run(Cluster cluster, Events events) {
            Sighting sighting = Sighting.of(release).run(cluster, events);
            Releases releases = new Releases(cluster, events);
            ReleaseDiff diff = releases.drift(release);
            int deployed = sighting.deployedNumber();
            int failed = 0;
            List<ObjectChange> meant = new ArrayList<>();
            for (Revision revision : sighting.revisions()) {
                if (deployed > 0 && revision.number() > deployed) {
                    failed = revision.number();
                    meant.addAll(releases.diff(release, deployed, failed).objects());
                }
            }
            return new Drift(release, sighting, new Differences(diff, failed, new ReleaseDiff(meant), sighting.time()));
        }
    }
}
