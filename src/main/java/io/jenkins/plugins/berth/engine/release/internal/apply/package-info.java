/**
 * Checks, writes and deletes a release's objects. It stores nothing in the history.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.apply;

import org.jspecify.annotations.NullMarked;
