/**
 * Runs hooks, and records how far each has come so that none runs twice.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.hook;

import org.jspecify.annotations.NullMarked;
