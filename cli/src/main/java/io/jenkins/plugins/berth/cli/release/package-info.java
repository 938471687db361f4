/**
 * The commands that change and show releases, with Helm's arguments and output. They only bind flags to the engine's
 * requests and print its results.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.release;

import org.jspecify.annotations.NullMarked;
