/**
 * The steps that find a MongoDB replica set's or a Ceph cluster's addresses, as Pipeline steps, blocks and freestyle
 * steps. They bind arguments and credentials; the engine does the rest on the agent.
 */
@NullMarked
package io.jenkins.plugins.berth.jenkins.endpoint;

import org.jspecify.annotations.NullMarked;
