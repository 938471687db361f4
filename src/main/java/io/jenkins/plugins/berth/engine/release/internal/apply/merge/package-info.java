/**
 * Merges a chart's changes into a live object on this side, as Helm 3 does. It works on plain data and sends nothing.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.apply.merge;

import org.jspecify.annotations.NullMarked;
