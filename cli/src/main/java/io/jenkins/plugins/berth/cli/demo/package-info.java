/** {@code berth demo}: a tour made of ordinary commands, on a sandbox of its own. */
@NullMarked
package io.jenkins.plugins.berth.cli.demo;

import org.jspecify.annotations.NullMarked;
