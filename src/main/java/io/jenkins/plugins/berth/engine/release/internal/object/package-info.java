/**
 * A release's objects as data: which kinds the cluster serves, what is live, who owns it and how long to wait for it.
 * It reads the cluster and never writes to it.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.object;

import org.jspecify.annotations.NullMarked;
