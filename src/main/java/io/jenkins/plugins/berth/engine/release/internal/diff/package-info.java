/**
 * Compares revisions with each other and with the cluster. It writes only by dry run, and masks what it reports.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.diff;

import org.jspecify.annotations.NullMarked;
