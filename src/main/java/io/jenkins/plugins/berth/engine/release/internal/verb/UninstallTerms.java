package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.release.UninstallRequest;
import java.time.Instant;
import java.util.Optional;

/**
 * How to uninstall a release.
 *
 * @param askedAt by the API server's clock, if an earlier attempt at this operation may have finished
 */
public record UninstallTerms(
        UninstallRequest.Cascade cascade, Afterwards history, Adopted adopted, Optional<Instant> askedAt) {
    public static final UninstallTerms DEFAULT =
            new UninstallTerms(UninstallRequest.Cascade.BACKGROUND, Afterwards.PURGE, Adopted.DELETE, Optional.empty());

    /** What becomes of the objects that the latest revision adopted, if it deployed. */
    public enum Adopted {
        DELETE,
        RESTORE
    }

    /** What becomes of the history. */
    public enum Afterwards {
        KEEP,
        PURGE
    }

    boolean keepsHistory() {
        return history == Afterwards.KEEP;
    }
}
