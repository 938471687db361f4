/**
 * Finds a chart in a folder, an archive, an HTTP repository or an OCI registry, and fetches the dependencies that it lacks. It reads Helm's own settings, writes only to Berth's cache, and gives credentials only to the host they belong to.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.chart.source;

import org.jspecify.annotations.NullMarked;
