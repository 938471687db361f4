/** Finding and reading a user's files, and changing Kubernetes objects that are plain data. No API. */
@NullMarked
package io.jenkins.plugins.berth.engine.chart.manifests.internal;

import org.jspecify.annotations.NullMarked;
