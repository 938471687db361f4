/**
 * Turns a step's arguments, the named clusters and Jenkins' credentials into a connection to a cluster. Secrets are
 * looked up for each attempt and never stored.
 */
@NullMarked
package io.jenkins.plugins.berth.jenkins.cluster;

import org.jspecify.annotations.NullMarked;
