package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.BerthException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/**
 * Asks for a Lease.
 *
 * @param holder identifies the holder; whoever asks with the same identity is the same holder
 * @param description tells those who wait who the holder is
 * @param duration how long the Lease outlives a holder that has stopped renewing it
 */
public record LeaseRequest(String namespace, String name, String holder, String description, Duration duration) {

    public LeaseRequest {
        if (duration.isNegative() || duration.isZero()) {
            throw new BerthException("a Lease must last longer than no time");
        }
    }

    /** For a new holder, and for 15 seconds. */
    public static LeaseRequest of(String namespace, String name) {
        return new LeaseRequest(namespace, name, UUID.randomUUID().toString(), "", Duration.ofSeconds(15));
    }

    public LeaseRequest heldBy(String identity) {
        return new LeaseRequest(namespace, name, identity, description, duration);
    }

    public LeaseRequest describedAs(String text) {
        return new LeaseRequest(namespace, name, holder, text, duration);
    }

    public LeaseRequest lasting(Duration time) {
        return new LeaseRequest(namespace, name, holder, description, time);
    }

    ObjectRef ref() {
        return new ObjectRef(Leases.API_VERSION, Leases.KIND, namespace, name);
    }

    Map<String, Object> toObject(Map<String, String> labels) {
        Map<String, String> described = Map.of(LeaseHolder.DESCRIPTION, description);
        String now = Lease.timestamp();
        return Map.of(
                "apiVersion",
                Leases.API_VERSION,
                "kind",
                Leases.KIND,
                "metadata",
                Map.of("namespace", namespace, "name", name, "labels", labels, "annotations", described),
                "spec",
                Map.of(
                        "holderIdentity",
                        holder,
                        "leaseDurationSeconds",
                        seconds(),
                        "acquireTime",
                        now,
                        "renewTime",
                        now));
    }

    /** Rounded up, so that others never count the Lease shorter than its holder does. */
    long seconds() {
        return duration.plusSeconds(1).minusNanos(1).toSeconds();
    }
}
