package io.jenkins.plugins.berth.engine.chart.manifests;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;

/**
 * A chart that renders to given manifests.
 *
 * @param values what SOPS had encrypted in them, marked as secret; the chart must be deployed with these
 */
public record ManifestsChart(Chart chart, LoadedValues values) {}
