/**
 * Sets of releases, as Helmfile's files describe them: one plan for all members, and a deploy in the order of their
 * needs. Each member is a chart and values that {@code release} deploys like any other.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.set;

import org.jspecify.annotations.NullMarked;
