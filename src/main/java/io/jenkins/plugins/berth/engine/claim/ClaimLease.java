package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.internal.lease.Tickets;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How a claim is written as a Lease. */
final class ClaimLease {
    private static final String API_VERSION = "coordination.k8s.io/v1";
    private static final String KIND = "Lease";
    static final String POOL = "berth.jenkins.io/host-pool";
    private static final String CLAIM = "berth.jenkins.io/host-claim";

    private static final DateTimeFormatter MICROSECONDS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private ClaimLease() {}

    static Query allIn(String namespace) {
        return Query.of(API_VERSION, KIND).in(namespace).labelled(POOL);
    }

    static ObjectRef reference(String namespace, String claimId) {
        return new ObjectRef(API_VERSION, KIND, namespace, "berth-host-claim-" + claimId);
    }

    static Map<String, Object> of(Claim claim, String namespace, Instant now) {
        Map<String, Object> metadata = new LinkedHashMap<>();
        metadata.put("name", reference(namespace, claim.id()).name());
        metadata.put("namespace", namespace);
        metadata.put("labels", Map.of(POOL, claim.pool()));
        metadata.put("annotations", Map.of(CLAIM, Json.write(claim.toMap())));
        Holder holder = claim.holder();
        holder.pod()
                .filter(pod -> pod.namespace().equals(namespace))
                .map(pod -> Map.of("apiVersion", "v1", "kind", "Pod", "name", pod.name(), "uid", holder.podUid()))
                .ifPresent(owner -> metadata.put("ownerReferences", List.of(owner)));
        return Map.of("apiVersion", API_VERSION, "kind", KIND, "metadata", metadata, "spec", spec(claim, now));
    }

    /** A patch, since an update would bring a deleted Lease back to life. */
    static Patch change(Stored expected, Claim claim, Instant now) {
        Map<String, String> annotations = new HashMap<>(Tickets.keeping(expected.ticket()));
        annotations.put(CLAIM, Json.write(claim.toMap()));
        Map<String, Object> metadata =
                Map.of("resourceVersion", String.valueOf(expected.revision()), "annotations", annotations);
        return Patch.merge(Map.of("metadata", metadata, "spec", spec(claim, now)));
    }

    static Stored read(Map<String, Object> lease, Deadline expiry) {
        String where = ObjectRef.of(lease).toString();
        Tree annotations = Tree.of(lease, "metadata", "annotations");
        String revision = Tree.of(lease, "metadata", "resourceVersion").string();
        Claim claim = Claim.fromMap(Tree.of(Json.readMap(annotations.at(CLAIM).string("{}"), where)), where);
        try {
            return new Stored(claim, Tickets.of(lease), Long.parseLong(revision), expiry);
        } catch (NumberFormatException e) {
            throw new BerthException(where + " has a ticket or resource version that is not a number", e);
        }
    }

    /** When the API server last saw it change, by the server's clock and to the second. */
    static Optional<Instant> written(Map<String, Object> lease) {
        return Tree.of(lease, "metadata", "managedFields").items().stream()
                .flatMap(entry -> entry.at("time").nonEmptyString().stream())
                .map(Instant::parse)
                .max(Comparator.naturalOrder());
    }

    private static Map<String, Object> spec(Claim claim, Instant now) {
        return Map.of(
                "holderIdentity", claim.holder().name(),
                "leaseDurationSeconds", claim.lease().toSeconds(),
                "acquireTime", MICROSECONDS.format(claim.since()),
                "renewTime", MICROSECONDS.format(now));
    }
}
