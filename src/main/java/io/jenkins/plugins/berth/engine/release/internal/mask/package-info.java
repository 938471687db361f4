/**
 * Knows which values are secret, and hides them in whatever leaves the engine.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.mask;

import org.jspecify.annotations.NullMarked;
