package io.jenkins.plugins.berth.engine.release;

import java.util.Map;
import java.util.Optional;

/** What the cluster has of some objects at one moment. */
record LiveObjects(Map<String, Map<String, Object>> byIdentity) {
    Optional<Map<String, Object>> find(ObjectId id) {
        return Optional.ofNullable(byIdentity.get(id.identity()));
    }
}
