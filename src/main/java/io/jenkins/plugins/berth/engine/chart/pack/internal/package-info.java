/** What the packages that make, check and fetch charts share: digests, all-or-nothing writes, stale subcharts. No API. */
@NullMarked
package io.jenkins.plugins.berth.engine.chart.pack.internal;

import org.jspecify.annotations.NullMarked;
