package io.jenkins.plugins.berth.engine.release.internal.store;

/**
 * How an operation stands with the release's Lease.
 *
 * @param holder its identity as the holder, or empty if it goes on without the Lease
 * @param evicted the identity of a holder before it that never gave the Lease back, or empty
 */
public record LeaseHold(String holder, String evicted) {
    public static final LeaseHold NONE = new LeaseHold("", "");

    public boolean isHeld() {
        return !holder.isEmpty();
    }
}
