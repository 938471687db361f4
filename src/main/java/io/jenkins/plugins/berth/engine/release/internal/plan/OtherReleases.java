package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.internal.Recollection;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.LeaseHold;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionStore;
import java.time.Clock;

/** Looks into the history of a release that an object names as its owner. */
public record OtherReleases(Cluster cluster, TargetRevisions own, Clock clock) {
    /** The other is named as namespace/name. If it cannot be read, it counts as having the object. */
    public boolean stillHas(String other, ObjectId object) {
        try {
            String[] parts = other.split("/", 2);
            History theirs = new History(
                    new RevisionStore(
                            cluster, new ReleaseId(parts[0], parts[1]), clock, LeaseHold.NONE, Recollection.NONE),
                    new Mask());
            return theirs.recent().unreadable().isPresent()
                    || new TargetRevisions(theirs, own.catalog(), own.caller(), own.choice())
                            .possiblyLive()
                            .containsKey(object.identity());
        } catch (CancelledException | UnreachableException e) {
            throw e;
        } catch (BerthException e) {
            return true;
        }
    }
}
