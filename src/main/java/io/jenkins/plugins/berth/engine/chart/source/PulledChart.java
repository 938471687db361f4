package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.chart.ChartOrigin;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.Signer;
import java.util.Optional;

/**
 * A downloaded archive.
 *
 * @param signer present if the request asked for the archive to be verified
 */
public record PulledChart(ChartPackage archive, ChartOrigin origin, Optional<Signer> signer) {}
