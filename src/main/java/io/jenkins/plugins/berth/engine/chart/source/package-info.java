/**
 * Reaches repositories and registries: finds a chart, fetches its dependencies, publishes a package, and keeps Helm's
 * own list of repositories and logins. It gives credentials only to the host they belong to.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.chart.source;

import org.jspecify.annotations.NullMarked;
