package io.jenkins.plugins.berth.engine.set;

import java.util.Map;

/**
 * A release as its Helmfile declares it.
 *
 * @param namespace empty for that of the context
 * @param enabled whether its condition holds
 * @param labels sorted, with name, namespace and chart among them
 */
public record ListedRelease(
        String name,
        String namespace,
        boolean enabled,
        boolean installed,
        Map<String, String> labels,
        String chart,
        String version) {}
