/**
 * Has the JVM load, link and compile what a deploy needs, by practising one. It reaches no cluster: its API server is
 * a stand-in on loopback, in this process, and its files are in a temporary folder.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.warmup;

import org.jspecify.annotations.NullMarked;
