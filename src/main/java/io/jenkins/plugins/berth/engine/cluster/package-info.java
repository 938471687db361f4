/**
 * Talks to a Kubernetes API server: connections, objects as plain maps, watches, Leases and readiness. It knows nothing
 * of charts or releases.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.cluster;

import org.jspecify.annotations.NullMarked;
