package io.jenkins.plugins.berth.engine.claim;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** How a holder spends its lease: it gives up at two thirds, and so has stopped before anyone else may start. */
record Timing(Duration lease, Claim.Stage stage) {
    private static final Duration LONGEST_STEP = Duration.ofSeconds(5);

    static Timing of(Claim claim) {
        return new Timing(claim.lease(), claim.stage());
    }

    /** Waiters can be many and risk only their place, so they renew less often. */
    Duration renewal() {
        return stage == Claim.Stage.WAITING ? lease.dividedBy(3) : timeToStop();
    }

    Duration trust() {
        return lease.multipliedBy(2).dividedBy(3);
    }

    Duration timeToStop() {
        return Collections.min(List.of(lease.dividedBy(5), LONGEST_STEP));
    }
}
