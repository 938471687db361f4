/**
 * Reads and checks a watches file, and finds the playbooks and roles that it names. It talks to no cluster.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.operator.internal.watches;

import org.jspecify.annotations.NullMarked;
