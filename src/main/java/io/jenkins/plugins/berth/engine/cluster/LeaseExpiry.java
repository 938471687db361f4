package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Tells when others' Leases expire, without comparing the holder's clock with ours: a Lease has expired once we have
 * seen it unchanged for its whole duration. Keep one for as long as you wait, on one thread.
 */
public final class LeaseExpiry {
    /** Covers the difference between the clocks of a cluster's API servers. */
    private static final Duration MARGIN = Duration.ofMinutes(1);

    private record Sighting(String resourceVersion, Deadline expiry) {}

    private final Supplier<Optional<Instant>> serverTime;
    private final Map<String, Sighting> sightings = new HashMap<>();

    LeaseExpiry(Supplier<Optional<Instant>> serverTime) {
        this.serverTime = serverTime;
    }

    /** When this Lease expires unless it is renewed. Show it every new state of the Lease as soon as you have it. */
    public Deadline of(Map<String, Object> lease) {
        String key = ObjectRef.of(lease).identity();
        String resourceVersion = Tree.of(lease, "metadata", "resourceVersion").string();
        Sighting sighting = sightings.get(key);
        if (sighting == null || !sighting.resourceVersion().equals(resourceVersion)) {
            sighting = new Sighting(resourceVersion, Deadline.after(timeLeft(lease)));
            sightings.put(key, sighting);
        }
        return sighting.expiry();
    }

    /** Lets go of a Lease that has been deleted. */
    public void forget(Map<String, Object> lease) {
        sightings.remove(ObjectRef.of(lease).identity());
    }

    private Duration timeLeft(Map<String, Object> lease) {
        Duration duration = Duration.ofSeconds(
                Tree.of(lease, "spec", "leaseDurationSeconds").number(0));
        boolean free = LeaseHolder.of(lease).identity().isEmpty();
        return free || age(lease).compareTo(duration.plus(MARGIN)) > 0 ? Duration.ZERO : duration;
    }

    /** The server stamps each write, so a Lease that was abandoned long ago shows by the server's clock alone. */
    private Duration age(Map<String, Object> lease) {
        return Tree.of(lease, "metadata", "managedFields").items().stream()
                .flatMap(entry -> entry.at("time").nonEmptyString().stream())
                .map(Instant::parse)
                .max(Comparator.naturalOrder())
                .flatMap(written -> serverTime.get().map(now -> Duration.between(written, now)))
                .orElse(Duration.ZERO);
    }
}
