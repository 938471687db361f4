/**
 * Judges whether objects are ready, waits for them by watch, and explains what holds them back. It only reads from the
 * cluster.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import org.jspecify.annotations.NullMarked;
