package io.jenkins.plugins.berth.engine.claim;

import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/**
 * A claim as others see it.
 *
 * @param hosts those it holds; none while it waits
 * @param since when it got its hosts, or else when it began to wait
 */
public record ClaimStatus(
        String id,
        String pool,
        Holder holder,
        State state,
        String pattern,
        int count,
        List<String> hosts,
        Instant since)
        implements Serializable {
    /** A released or expired claim is removed when its holder has stopped or a waiter needs its hosts. */
    public enum State {
        HOLDING,
        RELEASING,
        EXPIRED,
        WAITING;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public ClaimStatus {
        hosts = List.copyOf(hosts);
    }

    /** Its hosts, or what it waits for. */
    public String subject() {
        return hosts.isEmpty() ? count + " of " + pattern : String.join(", ", hosts);
    }

    static ClaimStatus of(Stored stored) {
        Claim claim = stored.claim();
        State live = claim.isHolding() ? State.HOLDING : State.WAITING;
        State state = stored.expiry().hasPassed() ? State.EXPIRED : claim.isReleased() ? State.RELEASING : live;
        return new ClaimStatus(
                claim.id(),
                claim.pool(),
                claim.holder(),
                state,
                claim.pattern(),
                claim.count(),
                claim.isHolding() ? claim.hosts() : List.of(),
                claim.since().truncatedTo(ChronoUnit.SECONDS));
    }
}
