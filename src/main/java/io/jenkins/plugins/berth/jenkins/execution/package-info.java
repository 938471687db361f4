/**
 * Runs a step's work on the build's agent: without holding a Pipeline thread, stopping it on an abort, and starting it
 * again after a restart or a reconnect. It knows nothing of what the work is.
 */
@NullMarked
package io.jenkins.plugins.berth.jenkins.execution;

import org.jspecify.annotations.NullMarked;
