/**
 * Loads Helm charts and renders them to manifests, byte for byte as Helm 4.2.0 does. It reads the chart's own files and
 * nothing else, and knows a cluster only as {@link io.jenkins.plugins.berth.engine.chart.Capabilities} and a {@link
 * io.jenkins.plugins.berth.engine.chart.ClusterLookup}.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.chart;

import org.jspecify.annotations.NullMarked;
