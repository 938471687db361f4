/**
 * One run of {@code ansible-runner}: its variables, its process and what its events add up to. It talks to no
 * cluster.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.operator.internal.ansible;

import org.jspecify.annotations.NullMarked;
