/**
 * The operations: deploy, undo, uninstall, test and their previews. Each observes the release's state, and then acts
 * through the other rooms.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.verb;

import org.jspecify.annotations.NullMarked;
