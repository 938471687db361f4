/**
 * A disposable local cluster: real etcd, API server and controller manager on loopback, kept alive by a supervisor
 * process that also plays the one node. It writes only to its own directory and to Berth's cache.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.sandbox;

import org.jspecify.annotations.NullMarked;
