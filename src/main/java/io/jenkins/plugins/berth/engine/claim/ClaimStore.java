package io.jenkins.plugins.berth.engine.claim;

import java.util.List;
import java.util.Optional;

/** Keeps claims. Every write is conditional on the version that it was decided on. */
interface ClaimStore extends AutoCloseable {
    /** All claims as they were at one moment, which may lie a little in the past. */
    List<Stored> snapshot();

    /** Fails unless the store answers now; a snapshot may outlive its source. */
    default void confirm() {}

    /** The claim as it is now. */
    Optional<Stored> read(String id);

    /** Empty if a claim of that id exists. */
    Optional<Stored> create(Claim claim);

    /** Also renews the claim. Empty if it has changed or gone. */
    Optional<Stored> replace(Stored expected, Claim claim);

    /** False if the claim has changed; true if it is gone now. */
    boolean delete(Stored expected);

    /** Whether claims run out unless they are renewed. */
    boolean needsRenewals();

    /** True only if it is certain that the holder no longer exists. */
    boolean isGone(Holder holder);

    /** The one listener, which is told after each change of the snapshot and must not block. */
    void onChange(Runnable listener);

    @Override
    void close();
}
