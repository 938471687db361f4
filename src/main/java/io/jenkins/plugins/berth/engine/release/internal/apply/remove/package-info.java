/**
 * Decides what may be deleted of a release's objects, deletes that, and gives back what the release had adopted. In
 * doubt it keeps.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.apply.remove;

import org.jspecify.annotations.NullMarked;
