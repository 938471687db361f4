package io.jenkins.plugins.berth.engine.set;

import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What deploying a set came to, with all that a history keeps of its members. Secrets are masked.
 *
 * @param failure null if it succeeded
 * @param seen by a member's id, what the cluster had of its deployment, or of a member that was left unchanged
 * @param seenUndone the same for what undid a member
 */
public record SetOutcome(
        SetReport report, @Nullable Failure failure, Map<String, Sighting> seen, Map<String, Sighting> seenUndone)
        implements Serializable {
    public SetOutcome {
        seen = Map.copyOf(seen);
        seenUndone = Map.copyOf(seenUndone);
    }

    /** For a run after which the cluster was not read. */
    public SetOutcome(SetReport report, Failure failure) {
        this(report, failure, Map.of(), Map.of());
    }
}
