package io.jenkins.plugins.berth.engine.cluster;

import java.util.Map;

/** Something that happened to a watched object. For a deletion, the object is its last known state. */
public record Change(Type type, Query query, Map<String, Object> object) {
    /** An object that starts or ceases to match a selector counts as added or deleted. */
    public enum Type {
        ADDED,
        MODIFIED,
        DELETED
    }

    /** Without the object's content, which may be a Secret's. */
    @Override
    public String toString() {
        return type + " " + ObjectRef.of(object);
    }
}
