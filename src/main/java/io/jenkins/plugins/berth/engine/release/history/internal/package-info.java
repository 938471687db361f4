/**
 * How the history is written to files and read back. It touches only the paths that it is given.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.history.internal;

import org.jspecify.annotations.NullMarked;
