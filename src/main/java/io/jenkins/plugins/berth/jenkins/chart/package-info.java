/** The steps that lint, render, package and publish a chart, and that test a release. Their work runs on the agent. */
@NullMarked
package io.jenkins.plugins.berth.jenkins.chart;

import org.jspecify.annotations.NullMarked;
