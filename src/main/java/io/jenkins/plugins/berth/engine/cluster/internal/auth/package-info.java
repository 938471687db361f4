/**
 * Works out which cluster a connection means and as whom: kubeconfigs, service accounts, tokens and login programs. It
 * sends nothing to the cluster.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.cluster.internal.auth;

import org.jspecify.annotations.NullMarked;
