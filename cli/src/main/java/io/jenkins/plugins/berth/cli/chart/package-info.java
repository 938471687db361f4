/**
 * The template command, and the flags for charts and values that the release commands share. Nothing here loads a Kubernetes client.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.chart;

import org.jspecify.annotations.NullMarked;
