package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.cluster.Deadline;
import java.time.Duration;

/**
 * One version of a claim in a store.
 *
 * @param ticket its place in the queue: the store's revision when it was created
 * @param expiry when it may be removed, unless there is a newer version by then
 */
record Stored(Claim claim, long ticket, long revision, Deadline expiry) {
    /** Whether its holder has let more than one renewal pass. */
    boolean isOverdue() {
        Duration silence = claim.lease().minus(expiry.remaining());
        return silence.compareTo(Timing.of(claim).renewal().multipliedBy(2)) > 0;
    }
}
