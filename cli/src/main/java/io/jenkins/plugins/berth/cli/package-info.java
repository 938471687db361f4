/**
 * The {@code berth} command. Its classes bind arguments, call the engine and print: results to standard output,
 * progress and errors to standard error.
 */
@NullMarked
package io.jenkins.plugins.berth.cli;

import org.jspecify.annotations.NullMarked;
