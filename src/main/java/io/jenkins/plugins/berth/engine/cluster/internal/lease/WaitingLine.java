package io.jenkins.plugins.berth.engine.cluster.internal.lease;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.cluster.LeaseRequest;
import io.jenkins.plugins.berth.engine.cluster.Leases;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The places of those who wait for one Lease. Each is a Lease itself, so that a waiter who dies drops out. */
public record WaitingLine(LeaseRequest wanted) {
    private static final String LABEL = "berth.jenkins.io/waits-for";

    public static boolean isPlace(Map<String, Object> lease) {
        return Tree.of(lease, "metadata", "labels", LABEL).exists();
    }

    public Query places() {
        return Leases.in(wanted.namespace()).labelled(labels());
    }

    /** A Lease's name may be too long for a label. */
    public Map<String, String> labels() {
        return Map.of(
                LABEL, UUID.nameUUIDFromBytes(wanted.name().getBytes(UTF_8)).toString());
    }

    public LeaseRequest newPlace() {
        return new LeaseRequest(
                wanted.namespace(),
                "berth.waiting." + UUID.randomUUID(),
                wanted.holder(),
                wanted.description(),
                wanted.duration());
    }

    /** Those before the named place, first first; empty if that place is not among them. */
    public static Optional<List<Map<String, Object>>> before(String place, List<Map<String, Object>> places) {
        return places.stream()
                .filter(lease -> ObjectRef.of(lease).name().equals(place))
                .findFirst()
                .map(Tickets::of)
                .map(own -> places.stream()
                        .filter(lease -> Tickets.of(lease) < own)
                        .sorted(Comparator.comparingLong(Tickets::of))
                        .toList());
    }
}
