/**
 * What a job's builds did to releases, kept in files beside the job and its builds, and the data of the pages that
 * show it. It touches the folders that it is given, and a cluster only through a connection that it is given.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.history;

import org.jspecify.annotations.NullMarked;
