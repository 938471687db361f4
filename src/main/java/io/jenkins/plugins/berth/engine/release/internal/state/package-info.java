/**
 * The state of a release, and the changes of status that lead from one state to the next. The rooms above it switch on
 * the state and read no status.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.state;

import org.jspecify.annotations.NullMarked;
