/**
 * What every part of the engine shares: how it fails, how it is cancelled and how it reports progress. The engine knows
 * neither Jenkins nor the command line, and takes its environment from its caller.
 */
@NullMarked
package io.jenkins.plugins.berth.engine;

import org.jspecify.annotations.NullMarked;
