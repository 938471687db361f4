/**
 * Checks a chart by Helm's rules, and gives advice beyond them that never changes Helm's verdict. It reads the chart's
 * files, and reaches neither a cluster nor a repository.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.chart.lint;

import org.jspecify.annotations.NullMarked;
