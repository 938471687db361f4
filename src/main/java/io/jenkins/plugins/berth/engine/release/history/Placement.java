package io.jenkins.plugins.berth.engine.release.history;

/**
 * Where a release belongs. What is not known is empty.
 *
 * @param environment as a step named it
 * @param clusterMark the same for all who reach one cluster at one address, whatever their credentials
 */
public record Placement(String environment, String clusterMark) {
    static final Placement UNKNOWN = new Placement("", "");

    /** A step that names no environment leaves the release in the one that it has. */
    Placement updatedBy(Placement later) {
        return new Placement(
                later.environment.isEmpty() ? environment : later.environment,
                later.clusterMark.isEmpty() ? clusterMark : later.clusterMark);
    }
}
