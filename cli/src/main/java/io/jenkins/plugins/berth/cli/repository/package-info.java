/** The commands for Helm's own settings: its repositories and their indexes, its registry logins, and its environment. */
@NullMarked
package io.jenkins.plugins.berth.cli.repository;

import org.jspecify.annotations.NullMarked;
