/**
 * The {@code berth hosts} commands. They start the local or remote command that a claim is for, and see to it that it
 * does not outlive the claim. SSH is spoken only here.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.hosts;

import org.jspecify.annotations.NullMarked;
