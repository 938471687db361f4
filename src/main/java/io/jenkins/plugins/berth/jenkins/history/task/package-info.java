/**
 * Runs what a page asks of a cluster: on the controller, or in a queued turn on an agent. A task has a log and can be
 * aborted. Tasks are kept in memory only, and the pages check permissions.
 */
@NullMarked
package io.jenkins.plugins.berth.jenkins.history.task;

import org.jspecify.annotations.NullMarked;
