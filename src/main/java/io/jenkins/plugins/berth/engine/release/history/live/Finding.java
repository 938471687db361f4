package io.jenkins.plugins.berth.engine.release.history.live;

import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.history.Status;
import java.io.Serializable;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * What a look at a release's objects found.
 *
 * @param revision the release's latest revision at the time
 */
public record Finding(Kind kind, Status status, String detail, int revision, Instant time) implements Serializable {
    /** What was looked for. */
    public enum Kind {
        HEALTH,
        DRIFT,
        /** A set found the release as it should be, so a failure before that is over, though no revision says so. */
        SETTLED
    }

    /** That of the object which is worst off. */
    static Finding ofHealth(List<ObjectStatus> objects, int revision, Instant time) {
        List<ObjectStatus.State> worstFirst = List.of(
                ObjectStatus.State.FAILED,
                ObjectStatus.State.MISSING,
                ObjectStatus.State.IN_PROGRESS,
                ObjectStatus.State.UNKNOWN);
        return objects.stream()
                .filter(object -> object.state() != ObjectStatus.State.READY)
                .min(Comparator.comparingInt(object -> worstFirst.indexOf(object.state())))
                .map(worst -> new Finding(
                        Kind.HEALTH,
                        Status.of(worst.state()),
                        worst.object() + (worst.detail().isEmpty() ? "" : ": " + worst.detail()),
                        revision,
                        time))
                .orElseGet(() -> new Finding(Kind.HEALTH, Status.READY, "", revision, time));
    }

    /** Whether somebody should look at it. */
    public boolean isTrouble() {
        return status != Status.READY && status != Status.NO_DRIFT && status != Status.UNKNOWN;
    }
}
