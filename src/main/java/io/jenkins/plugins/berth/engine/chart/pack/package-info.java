/**
 * Makes charts, packages them into archives that depend on nothing but their content, and signs and verifies those with
 * Helm's provenance files. It writes only where it is told to, and reaches no network.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.chart.pack;

import org.jspecify.annotations.NullMarked;
