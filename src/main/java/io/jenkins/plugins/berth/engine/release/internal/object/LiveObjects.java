package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.release.ObjectId;
import java.util.Map;
import java.util.Optional;

/** What the cluster has of some objects at one moment. */
public record LiveObjects(Map<String, Map<String, Object>> byIdentity) {
    public Optional<Map<String, Object>> find(ObjectId id) {
        return Optional.ofNullable(byIdentity.get(id.identity()));
    }

    public Map<String, Object> orEmpty(ObjectId id) {
        return byIdentity.getOrDefault(id.identity(), Map.of());
    }
}
