/**
 * The {@code claimAnsibleHost} step, its freestyle wrapper and the page of pools. Inventories are read on the agent,
 * which also renews a claim in a cluster; a claim without a cluster is kept in the controller's home.
 */
@NullMarked
package io.jenkins.plugins.berth.jenkins.hosts;

import org.jspecify.annotations.NullMarked;
