package io.jenkins.plugins.berth.engine.chart;

import java.util.Map;

/** What the template function {@code lookup} asks of a cluster. */
@FunctionalInterface
public interface ClusterLookup {
    /** Finds nothing, as in {@code helm template}. */
    ClusterLookup NONE = (apiVersion, kind, namespace, name) -> Map.of();

    /**
     * Reads one object or, for an empty name, a list with its {@code items}. An empty namespace means all of them.
     *
     * @return plain data whose whole numbers are {@code Long}, or an empty map if there is no such object
     */
    Map<String, Object> find(String apiVersion, String kind, String namespace, String name);
}
