/**
 * The commands {@code berth replset} and {@code berth mon}. They turn flags into the engine's requests and print its
 * results.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.endpoint;

import org.jspecify.annotations.NullMarked;
