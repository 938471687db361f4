package io.jenkins.plugins.berth.engine.release.internal.state;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.LeaseHold;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.time.Clock;
import java.time.Duration;

/** Reads what {@link ReleaseState} is worked out from. */
public record StateObserver(History history, LeaseHold lease, Clock clock, Duration takeOverAfter) {
    public ReleaseState observe() {
        return ReleaseState.of(history.recent(), lease, clock.instant(), takeOverAfter);
    }

    /** For those who are about to write: refuses a release that is damaged, or that somebody else may be writing. */
    public ReleaseState observeWritable() {
        ReleaseState state = observeReadable();
        if (state instanceof ReleaseState.Busy busy) {
            StoredRevision open = busy.latest();
            throw new BerthException(Failure.of(
                            Failure.Reason.BUSY,
                            "another operation (install/upgrade/rollback) is in progress: revision " + open.number()
                                    + " of release " + open.release() + " has been " + open.status() + " for "
                                    + words(busy.idle()) + ", and no Lease tells whether its writer is alive. It is"
                                    + " taken over after " + words(takeOverAfter))
                    .remediedBy(Remedy.of("if its writer is gone, go on at once with {}", UserOption.TAKE_OVER)));
        }
        return state;
    }

    public ReleaseState observeReadable() {
        ReleaseState state = observe();
        if (state instanceof ReleaseState.Unreadable unreadable) {
            throw new BerthException(unreadable.why());
        }
        return state;
    }

    private static String words(Duration time) {
        return time.toMinutes() >= 2 ? time.toMinutes() + " minutes" : Math.max(0, time.toSeconds()) + " seconds";
    }
}
