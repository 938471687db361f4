/**
 * Reads Helmfile's files as Helmfile 1.5.2 does, and turns each release in them into a chart and values. It reads the
 * user's files and runs the user's programs, and knows nothing of clusters. No API.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import org.jspecify.annotations.NullMarked;
