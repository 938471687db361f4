/**
 * What the history asks of a cluster, as values that can travel to an agent and back. It reads and changes a cluster
 * only through the client that it is given, and touches no file.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.history.live;

import org.jspecify.annotations.NullMarked;
