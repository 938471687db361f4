/**
 * One way to reach an HTTP server, for clusters and chart repositories alike: the proxy that Go's variables choose,
 * TLS from PEM text, and requests that an interrupt cancels. It knows nothing of what is asked for.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.internal.network;

import org.jspecify.annotations.NullMarked;
