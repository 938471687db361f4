/**
 * Plain manifests and kustomizations as a chart, and patches and post-renderers as part of one, so that all take the
 * path of any other chart. It reads the user's files and runs the user's programs.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.chart.manifests;

import org.jspecify.annotations.NullMarked;
