/**
 * The Pipeline and freestyle steps for releases. Each binds its arguments, calls the engine on the agent and hands
 * back plain maps; defaults, validation and masking are the engine's.
 */
@NullMarked
package io.jenkins.plugins.berth.jenkins.release;

import org.jspecify.annotations.NullMarked;
