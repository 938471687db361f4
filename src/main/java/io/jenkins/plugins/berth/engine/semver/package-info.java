/**
 * Semantic versions and version ranges in the dialect that Helm uses for {@code semverCompare}, {@code kubeVersion}
 * and dependencies. Pure: it touches nothing outside itself.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.semver;
