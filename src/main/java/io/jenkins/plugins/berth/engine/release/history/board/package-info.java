/**
 * The environments board: which version of each application runs where. It works on histories that have been read
 * already, and touches neither files nor clusters.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.history.board;

import org.jspecify.annotations.NullMarked;
